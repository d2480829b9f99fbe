package value_test

import (
	"testing"

	"github.com/whyplan/whyplan/explain/internal/value"
)

func TestMasks(t *testing.T) {
	lazy := value.Lazy{
		JSON:          []byte(`{"list":[null,"b"],"map":{"k":"v"},"text":"t"}`),
		UnknownMask:   []byte(`{"id":true,"list":[true,false],"map":{"later":true},"empty":{}}`),
		SensitiveMask: []byte(`{"map":true,"text":{"other shape":true}}`),
	}
	v := lazy.Value()
	for _, unknown := range []value.Value{v.Get("id"), v.Get("list").Index(0), v.Get("map").Get("later")} {
		if unknown.Kind != value.Unknown {
			t.Errorf("got %+v in %+v", unknown, v)
		}
	}
	if !v.Get("map").Get("k").Sensitive || !v.Get("text").Sensitive || v.Get("list").Index(1).Sensitive || v.Get("empty").Kind != value.Absent {
		t.Errorf("got %+v", v)
	}
}

func TestEqualAndAlike(t *testing.T) {
	for _, test := range []struct {
		a, b         string
		equal, alike bool
	}{
		{`9007199254740992`, `9007199254740993`, false, false},
		{`1e3`, `1000.0`, true, true},
		{`{"a":null}`, `{}`, true, true},
		{`{"a":[]}`, `{"a":null}`, false, true},
		{`"1"`, `1`, false, true},
		{`false`, `null`, false, false},
		{`["a","b"]`, `["b","a"]`, false, false},
	} {
		a, _ := value.FromJSON([]byte(test.a))
		b, _ := value.FromJSON([]byte(test.b))
		if value.Equal(a, b) != test.equal || value.Alike(a, b) != test.alike {
			t.Errorf("%s and %s: got equal %t, alike %t", test.a, test.b, value.Equal(a, b), value.Alike(a, b))
		}
	}
}

func TestADetachedValueOutlivesItsInput(t *testing.T) {
	for _, decoded := range []bool{false, true} {
		input := []byte(`{"a":"x"}{"b":true}{"a":true}`)
		lazy := value.Lazy{JSON: input[:9], UnknownMask: input[9:19], SensitiveMask: input[19:]}
		if decoded {
			lazy.Value()
		}
		lazy.Detach()
		clear(input)
		if v := lazy.Value(); v.Get("a").Text != "x" || !v.Get("a").Sensitive || v.Get("b").Kind != value.Unknown || lazy.JSON == nil {
			t.Errorf("decoded before: %v, got %v", decoded, v)
		}
	}
}
