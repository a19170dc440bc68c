package study

import "iter"

// distinct returns the different values that key has on items, in order of appearance.
func distinct[T any, K comparable](items []T, key func(T) K) []K {
	var keys []K
	seen := map[K]bool{}
	for _, item := range items {
		if k := key(item); !seen[k] {
			keys, seen[k] = append(keys, k), true
		}
	}
	return keys
}

// filter returns the items that pass a test.
func filter[T any](items []T, passes func(T) bool) []T {
	kept := make([]T, 0, len(items))
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func count[T any](items []T, passes func(T) bool) (n int) {
	for _, item := range items {
		if passes(item) {
			n++
		}
	}
	return n
}

// stretches cuts items wherever the key changes.
func stretches[T any, K comparable](items []T, key func(T) K) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		start := 0
		for end := 1; end <= len(items); end++ {
			if end == len(items) || key(items[end]) != key(items[start]) {
				if !yield(items[start:end:end]) {
					return
				}
				start = end
			}
		}
	}
}
