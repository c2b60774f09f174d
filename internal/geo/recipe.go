package geo

// A Recipe records what a network was made from, for people to read. No answer depends on
// it. A table keeps it as JSON.
type Recipe struct {
	Map     string `json:"map,omitempty"`      // the file's name, without its folder
	MapDate string `json:"map_date,omitempty"` // of its data, if the file says
}
