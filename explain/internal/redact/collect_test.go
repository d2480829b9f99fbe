package redact_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
)

func constant(v any) object { return object{"constant_value": v} }

func rootModule(members object) object {
	return object{"configuration": object{"root_module": members}}
}

func TestSecretsAreCollectedFromEveryPart(t *testing.T) {
	const secret = "Tr0ub4dor-3"
	marks := object{"a": true}
	block := func(arguments object) list {
		return list{object{"address": "a.b", "mode": "managed", "type": "a", "name": "b", "expressions": arguments}}
	}
	for name, data := range map[string][]byte{
		"unchanged, marked":        document(nil, unchanged("a.b", object{"a": secret}, marks)),
		"unchanged, by name":       document(nil, unchanged("a.b", object{"password": secret}, nil)),
		"unchanged, in a pair":     document(nil, unchanged("a.b", object{"env": list{object{"name": "API_TOKEN", "value": secret}}}, nil)),
		"unchanged, in a manifest": document(nil, unchanged("a.b", object{"kind": "Secret", "stringData": object{"a": secret}}, nil)),
		"unchanged, in a command":  document(nil, unchanged("a.b", object{"args": list{"redis-cli", "-a", secret}}, nil)),
		"unchanged, in a URL":      document(nil, unchanged("a.b", object{"a": "https://u:" + secret + "@example.com"}, nil)),
		"unchanged, in JSON":       document(nil, unchanged("a.b", object{"a": encode(object{"token": secret})}, nil)),
		"unchanged, in base64":     document(nil, unchanged("a.b", object{"a": inBase64("export DB_PASS=" + secret)}, nil)),
		"marked, in base64":        document(nil, unchanged("a.b", object{"a": inBase64(secret)}, marks)),
		"marked JSON":              document(nil, unchanged("a.b", object{"a": encode(object{"password": secret, "host": "db"})}, marks)),
		"marked, with a newline":   document(nil, unchanged("a.b", object{"a": secret + "\n"}, marks)),
		"opposite a mark":          document(nil, change("a.b", object{"a": secret}, object{"a": "x"}, object{"after_sensitive": marks})),
		"opposite a copy": document(nil, unchanged("a.b", object{"a": "n3w-s3cret"}, marks),
			change("a.c", object{"a": "run " + secret}, object{"a": "run n3w-s3cret"}, nil)),
		"drift":  document(object{"resource_drift": list{change("a.b", object{"a": secret}, nil, object{"before_sensitive": marks})}}),
		"output": document(object{"output_changes": object{"o": object{"actions": list{"create"}, "after": secret, "after_sensitive": true}}}),
		"state": document(object{"prior_state": object{"values": object{"root_module": object{"resources": list{
			object{"address": "data.a.b", "mode": "data", "type": "a", "name": "b", "values": object{"a": secret}, "sensitive_values": marks}}}}}}),
		"variable by name": document(object{"variables": object{"db_password": object{"value": secret}}}),
		"sensitive variable": document(object{"variables": object{"v": object{"value": secret}},
			"configuration": object{"root_module": object{"variables": object{"v": object{"sensitive": true}}}}}),
		"default":          document(rootModule(object{"variables": object{"v": object{"sensitive": true, "default": secret}}})),
		"sensitive output": document(rootModule(object{"outputs": object{"o": object{"sensitive": true, "expression": constant(secret)}}})),
		"module argument": document(rootModule(object{"module_calls": object{"m": object{"expressions": object{"v": constant(secret)},
			"module": object{"variables": object{"v": object{"sensitive": true}}}}}})),
		"write-only argument": document(rootModule(object{"resources": block(object{"value_wo": constant(secret)})})),
		"marked argument":     document(rootModule(object{"resources": block(object{"a": constant(secret)})}), unchanged("a.b", object{"a": "x"}, marks)),
		"provider": document(object{"configuration": object{"root_module": object{},
			"provider_config": object{"aws": object{"name": "aws", "expressions": object{"secret_key": constant(secret)}}}}}),
	} {
		if got := alone(collect(t, data), "input", "say "+secret); got != "say █" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestRandomValuesAreCollectedOnlyUnderSomeNames(t *testing.T) {
	for name, want := range map[string]string{"key": "█", "etag": randomTail} {
		if got := alone(collect(t, document(nil, unchanged("a.b", object{name: randomTail}, nil))), "input", randomTail); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestHarmlessNeighboursOfSecretsAreNotCollected(t *testing.T) {
	s := collect(t, document(nil,
		unchanged("a.b", object{"set": list{object{"name": "auth.password", "value": "s3cr3t-value"}}}, object{"set": true}),
		unchanged("a.c", object{"a": encode(object{"host": "db.example.com", "password": "s3cr3t-value"})}, object{"a": true}),
		unchanged("a.d", object{"secret": "db-credentials"}, nil)))
	const text = "auth.password at db.example.com from db-credentials"
	if got := alone(s, "input", text); got != text {
		t.Errorf("got %q", got)
	}
}

func randomSecret(r *rand.Rand) string {
	alphabet := []rune(`abcdefXYZ0123456789!#$%&*()-_=+[]{}<>:?/\"' é`)
	runes := make([]rune, 8+r.IntN(40))
	for i := range runes {
		runes[i] = alphabet[r.IntN(len(alphabet))]
	}
	return "Q" + string(runes) + "Q"
}

func TestRandomCopiesNeverShow(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	encodings := []func(string) string{
		func(s string) string { return s }, url.QueryEscape, inBase64, compressed,
		func(s string) string { return encode(object{"k": s}) }, func(s string) string { return encode(list{1, s}) },
	}
	for range 500 {
		secret := randomSecret(r)
		text := "xyz"[:r.IntN(4)] + secret + "xyz"[:r.IntN(4)]
		text = encodings[r.IntN(len(encodings))](text)
		if r.IntN(2) == 0 {
			text = encodings[2+r.IntN(len(encodings)-2)](text)
		}
		if got := alone(knowing(t, secret), "input", text); strings.Contains(got, "Q") || !strings.Contains(got, "█") {
			t.Fatalf("%q in %q gives %q", secret, text, got)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, text := range shapeCases {
		f.Add(text, text[:len(text)/2])
	}
	const secret = "kn0wn-s3cret"
	s := knowing(f, secret)
	f.Fuzz(func(t *testing.T, head, tail string) {
		text := head + secret + tail
		old, fresh := pair(s, nil, value.OfString(head+tail), value.OfString(text))
		for _, got := range []string{flat(old), flat(fresh), s.Name(address.Name(text)), s.Message(text).String()} {
			if strings.Contains(got, secret) || utf8.ValidString(head) && utf8.ValidString(tail) && !utf8.ValidString(got) {
				t.Errorf("got %q", got)
			}
		}
	})
}

func BenchmarkDistinctSecrets(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		changes := make([]object, size)
		for i := range changes {
			side := func(age string) object {
				secret := fmt.Sprintf("s3cret-%s-%06d", age, i)
				return object{"held": secret, "copy": "login " + secret}
			}
			changes[i] = change("a.r"+strconv.Itoa(i), side("old"), side("new"), object{"after_sensitive": object{"held": true}})
		}
		p := read(b, document(nil, changes...))
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s := redact.Collect([]*plan.Plan{p}, redact.Sift(p))
				for _, c := range p.Changes {
					pair(s, nil, c.Before.Value(), c.After.Value())
				}
			}
		})
	}
}

// BenchmarkLongString repeats the starts of shapes, each of which could make
// the scanner read ahead again and again.
func BenchmarkLongString(b *testing.B) {
	s := knowing(b, "kn0wn-s3cret", strings.Repeat("a", 500)+"b"+strings.Repeat("a", 500))
	for _, unit := range []string{
		"line kn0wn-s3cret\n", "a", "x://", "a:", "name=", "key=\"", "value=a;", "token=${", "token: \n ", "<token>", "-----BEGIN ", "echo ", "sk-", "--token ",
		" token:\n", "\"token\":\"\",", "QUJD", inBase64("kn0wn-s3cret") + "Q", "a ", "(\"a\",\"", "\n", "secrets:\n a: b\n",
		" x7k2mq9zr4vb8", "a1!B2-", "-----BEGIN CERTIFICATE", "${a:-", "a=%3D", "pass Summer2024 ", "id=x7k2mq9zr4vb8nw3jt6yp5hd-",
	} {
		for _, size := range []int{100_000, 1_000_000} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%.12q/%d", unit, size), func(b *testing.B) {
				for b.Loop() {
					pair(s, nil, value.OfString(text), value.OfString(text+"x"))
				}
			})
		}
	}
}
