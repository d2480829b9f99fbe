package assemble

// suggest adds what to do about each root.
func (s *section) suggest() {}
