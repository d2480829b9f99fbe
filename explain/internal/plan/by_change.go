package plan

// ByChange holds something for each of a plan's Changes. Unlike a map, it is read in
// the order of its memory when the changes are.
type ByChange[T any] []T

// NewByChange has the zero value for each change.
func NewByChange[T any](x *Index) ByChange[T] { return make([]T, 1+len(x.Changes)) }

// For gives the zero value for nil, for drift, and for a stand-in.
func (all ByChange[T]) For(change *Change) T {
	if change == nil {
		return all[0]
	}
	return all[change.serial]
}

// Set takes one of the plan's Changes.
func (all ByChange[T]) Set(change *Change, one T) { all[change.serial] = one }
