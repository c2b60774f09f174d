package container

// CheckSums returns an error that lists every page that fails its checksum.
func (f *File) CheckSums() error { return f.checkSums(0) }
