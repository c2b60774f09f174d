package server

import (
	"bytes"
	"mime"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

const (
	worthCompressing = 8 << 10 // bytes of an answer
	compressorBytes  = 1 << 20 // of a gzip writer's tables and window
)

// A compressor turns the pieces of one answer into those of one gzip stream. It works within the
// call's turn and claim, as no wrapper of the connection could.
type compressor struct {
	writer *gzip.Writer
	out    bytes.Buffer
}

var gzipWriters = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // only a wrong level fails
	return w
}}

// beginCompressing is for an answer that is sure to be sent, and of which so many bytes are in memory
// at a time. It returns nil if the client would gain nothing or has not asked, or if there is no room.
func (c *call) beginCompressing(size int) *compressor {
	if size < worthCompressing {
		return nil
	}
	c.response.Header().Add("Vary", "Accept-Encoding")
	if liking(c.request.Header, "Accept-Encoding")["gzip"] <= 0 || !connOf(c.request).isRemote() {
		return nil
	}
	if c.claim.resize(c.claim.bytes+compressorBytes+int64(size)) != nil {
		return nil
	}
	c.response.Header().Set("Content-Encoding", "gzip")
	z := &compressor{writer: gzipWriters.Get().(*gzip.Writer)}
	z.writer.Reset(&z.out)
	return z
}

// pack returns what there is to send for some more pieces, which is valid until it is called again.
func (z *compressor) pack(last bool, pieces ...[]byte) []byte {
	z.out.Reset()
	for _, piece := range pieces {
		_, _ = z.writer.Write(piece) // a buffer never fails
	}
	if last {
		_ = z.writer.Close()
		z.writer.Reset(nil) // or the pool would keep the buffer
		gzipWriters.Put(z.writer)
	}
	return z.out.Bytes()
}

// compress returns a whole answer as it is to be sent. It has a length either way, so it is never chunked.
func (c *call) compress(answer reply) reply {
	z := c.beginCompressing(answer.size())
	if z == nil {
		return answer
	}
	packed := z.pack(true, answer.pieces...)
	c.claim.shrink(c.kept + int64(cap(packed)))
	return reply{answer.contentType, [][]byte{packed}}
}

// isRemote reports whether the client is on another machine. One on this machine connects from
// the address that it connects to.
func (c *conn) isRemote() bool {
	return !c.RemoteAddr().(*net.TCPAddr).IP.Equal(c.LocalAddr().(*net.TCPAddr).IP)
}

// liking returns how well a client likes each value that it lists in a header such as Accept,
// from 0 for not at all to 1.
func liking(header http.Header, key string) map[string]float64 {
	qualities := map[string]float64{}
	for item := range strings.SplitSeq(strings.Join(header.Values(key), ","), ",") {
		if value, parameters, err := mime.ParseMediaType(item); err == nil {
			if qualities[value], err = strconv.ParseFloat(parameters["q"], 64); err != nil {
				qualities[value] = 1
			}
		}
	}
	return qualities
}
