package table

// CheckSums holds every page against its checksum, which finds a file that was damaged
// after it was written. It decodes and searches nothing, so it is far quicker than
// [Table.Verify]. Damage is an error that wraps [ErrDamaged].
func (t *Table) CheckSums() error {
	if err := t.check(); err != nil || t.file == nil {
		return err
	}
	return t.file.CheckSums()
}
