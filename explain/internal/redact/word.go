package redact

// isSimpleWord accepts most ids and addresses: one short word without capitals, which can be
// no base64, JSON or assignment. To judge one is quicker than to fetch its verdict from memory.
func isSimpleWord(text string) bool {
	const longest = 40
	return len(text) <= longest && consistsOf(text, func(c byte) bool { return inSimpleWord[c] })
}

var inSimpleWord = func() (is [256]bool) {
	for c := range is {
		is[c] = isNamePart(byte(c)) && !isUpper(byte(c))
	}
	return is
}()

// wordHoldsSecret is holdsSecret for a simple word, which can hold only a token or a copy.
func (s *Secrets) wordHoldsSecret(word string) bool {
	scan := scanner{text: word}
	scan.tokens(0, len(word))
	return len(s.known.find(word, scan.found)) > 0
}
