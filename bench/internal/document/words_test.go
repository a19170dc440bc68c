package document

import "testing"

func TestFormats(t *testing.T) {
	for _, c := range [][2]string{
		{Seconds(0), "0 s"}, {Seconds(3e-7), "0.3 µs"}, {Seconds(0.0009996), "1 ms"}, {Seconds(0.01234), "12.3 ms"},
		{Seconds(0.9999), "1 s"}, {Seconds(3600), "3,600 s"},
		{Number(51234), "51,200"}, {Number(0.00012345), "0.000123"}, {Bytes(3 << 19), "1.5 MiB"},
		{Bytes(2 << 30), "2 GiB"},
		{Count(1, "run"), "1 run"}, {Count(1200, "run"), "1,200 runs"},
		{Some([]string{"a", "b"}, 2), "a, b"}, {Some([]string{"a", "b", "c"}, 1), "a and 2 more"},
		{All([]string{"a"}, 3), "a"}, {All([]string{"a", "b", "c"}, 3), "a, b and c"},
		{All([]string{"a", "b", "c"}, 2), "a, b and 1 more"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
