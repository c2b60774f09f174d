// Package prefetch asks the processor to bring memory into its cache. It is the
// project's only assembly. On other processors than amd64, and under the purego
// build tag, it does nothing, which changes speed and never a result.
package prefetch
