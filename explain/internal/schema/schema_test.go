package schema

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/value"
)

func argumentOf(t *testing.T, resourceType, release, path string) Argument {
	t.Helper()
	r := Lookup(resourceType, release)
	if r == nil {
		t.Fatalf("%s is not covered", resourceType)
	}
	argument, found := r.Argument(address.Steps(path))
	if !found {
		t.Fatalf("%s has no %s", resourceType, path)
	}
	return argument
}

// The expected values are from the providers' documentation and source.
func TestArguments(t *testing.T) {
	none := Default{Determined: true}
	is := func(v value.Value) Default { return Default{Determined: true, Value: v} }
	for reference, want := range map[string]Argument{
		"aws_kms_key.key_usage":            {Optional: true, Default: is(value.OfString("ENCRYPT_DECRYPT")), Forces: Forces},
		"aws_kms_key.is_enabled":           {Optional: true, Default: is(value.OfBool(true)), Forces: Updates},
		"aws_kms_key.arn":                  {Computed: true, Default: none},
		"aws_kms_key.region":               {Optional: true, Computed: true, Forces: Forces},
		"aws_ebs_volume.availability_zone": {Required: true, Default: none, Forces: Forces},
		"aws_ebs_volume.size":              {Optional: true, Computed: true, Default: none, Forces: Updates},
		"aws_db_instance.password_wo":      {Optional: true, Sensitive: true, WriteOnly: true, Default: none},
		"aws_security_group.ingress":       {Optional: true, Computed: true, Shape: Set, Default: none, Forces: Updates},
		"random_pet.length":                {Optional: true, Computed: true, Default: is(value.OfNumber("2")), Forces: Forces},
		"helm_release.set":                 {Optional: true, Nested: true, Shape: List, Default: none, Forces: Updates},

		"google_sql_database_instance.settings.disk_size": {Optional: true, Computed: true, Default: none, Forces: ForcesSometimes},
		"google_storage_bucket.versioning":                {Optional: true, Block: true, Nested: true, AtMostOne: true, Shape: List, Default: none, Forces: Updates},
		"azurerm_linux_virtual_machine.os_disk":           {Required: true, Block: true, Nested: true, AtMostOne: true, Shape: List, Default: none},
	} {
		resourceType, path, _ := strings.Cut(reference, ".")
		want.Path = path
		if diff := cmp.Diff(want, argumentOf(t, resourceType, "", path), cmp.Transformer("String", value.Value.String)); diff != "" {
			t.Errorf("%s: %s", reference, diff)
		}
	}
}

func TestThePathsOfAPlanAreFound(t *testing.T) {
	r := parse("acme_x", "disk\t0\tobS\ndisk.size\t0\toU\t8\nkeepers\t0\toMF\t{\"a\":\"b\"}\npools\t0\tonM\npools.size\t0\toF\nrules\t0\toSF\n", []string{"1.0.0"})[0]
	type found struct {
		Path       string
		Forces     Forcing
		Determined bool
	}
	for path, want := range map[string]found{
		"disk[2].size":       {"disk.size", Updates, true},
		"disk.size":          {"disk.size", Updates, true},
		"disk[0]":            {"disk", ForcingNotDetermined, true},
		"keepers":            {"keepers", Forces, true},
		`keepers["size"]`:    {"keepers", Forces, false},
		`pools["size"]`:      {"pools", ForcingNotDetermined, true},
		`pools["size"].size`: {"pools.size", Forces, true},
		"rules[0].port":      {"rules", ForcingNotDetermined, false},
		"disk[0].kind":       {},
		`["disk.size"].x.y`:  {},
		"size":               {},
		"":                   {},
	} {
		got, exists := r.Argument(address.Steps(path))
		if (found{got.Path, got.Forces, got.Default.Determined}) != want || exists != (want.Path != "") {
			t.Errorf("%s: %+v", path, got)
		}
	}
}

func TestOnlyAValueCanBeTheDefault(t *testing.T) {
	if d := argumentOf(t, "random_pet", "", "length").Default; !d.Is(value.OfNumber("2")) || d.Is(value.OfNumber("3")) {
		t.Error(d)
	}
	if d := argumentOf(t, "random_pet", "", "prefix").Default; d.Is(value.Value{Kind: value.Null}) {
		t.Error(d)
	}
}

func TestLookupFitsTheVersion(t *testing.T) {
	for _, test := range []struct{ resourceType, version, release string }{
		{"tls_private_key", "", "4.3.0"},
		{"tls_private_key", "3.1.0", "3.1.0"},
		{"tls_private_key", "3.4.0", "3.1.0"},
		{"tls_private_key", "4.0.0-beta1", "4.3.0"},
		{"tls_private_key", "1.0.1", ""},
		{"tls_private_key", "40.0.0", ""},
		{"helm_repository", "", "1.3.2"},
		{"random_bytes", "2.3.0", ""},
		{"tls_private", "", ""},
		{"tls_zzz", "", ""},
		{"acme_ledger", "1.0.0", ""},
		{"../providers/tls_x", "", ""},
		{"", "", ""},
	} {
		if r := Lookup(test.resourceType, test.version); (r == nil) != (test.release == "") || r != nil && r.Release != test.release {
			t.Errorf("%+v: %v", test, r)
		}
	}
}

func TestDefaultChanges(t *testing.T) {
	number := value.OfNumber
	const lines = "added\t12\to\t1\ndeep\t012\tobL\ndeep.size\t2\to\t1\ngap\t0\to\t1\ngap\t1\to\t?\ngap\t2\to\t2\nremoved\t0\to\t1\nsame\t012\to\t1\n"
	loaded.Store("acme_disk", parse("acme_disk", lines, []string{"1.0.0", "2.0.0", "3.0.0"}))
	for reference, want := range map[string][]DefaultChange{
		"acme_disk.added":        {{From: "1.0.0", To: "2.0.0", New: number("1")}},
		"acme_disk.gap":          {{From: "1.0.0", To: "3.0.0", Old: number("1"), New: number("2")}},
		"acme_disk.deep[0].size": nil,
		"acme_disk.removed":      nil,
		"acme_disk.same":         nil,
		"acme_other.same":        nil,
	} {
		resourceType, path, _ := strings.Cut(reference, ".")
		if diff := cmp.Diff(want, DefaultChanges(resourceType, address.Steps(path)), cmp.Transformer("String", value.Value.String)); diff != "" {
			t.Errorf("%s: %s", reference, diff)
		}
	}
}

// coverage counts the arguments that a trial can change.
type coverage struct{ types, arguments, forcing, optional, defaults int }

func (c *coverage) add(r *Resource) {
	c.types++
	for _, a := range r.Arguments {
		if !a.Optional && (!a.Required || a.Nested) || a.WriteOnly || a.Path == "id" || strings.HasPrefix(a.Path, "timeouts") {
			continue
		}
		c.arguments++
		if a.Forces != ForcingNotDetermined {
			c.forcing++
		}
		if a.Optional && !a.Block {
			c.optional++
		}
		if a.Optional && !a.Block && a.Default.Determined {
			c.defaults++
		}
	}
}

// With -v, this prints the table in docs/provider-facts.md.
func TestEveryReleaseLoadsAndIsMostlyDetermined(t *testing.T) {
	var size int64
	for _, entry := range must(files.ReadDir("providers")) {
		size += must(entry.Info()).Size()
		provider := strings.TrimSuffix(entry.Name(), ".zip")
		releases := strings.Fields(archiveOf(provider).Comment)
		covered := make([]coverage, len(releases))
		for _, part := range archiveOf(provider).File {
			sections := strings.Split("\n"+string(must(io.ReadAll(must(part.Open())))), "\n=")[1:]
			for i, section := range sections {
				name, lines, _ := strings.Cut(section, "\n")
				if (i == 0 || i == len(sections)-1) && load(name) == nil {
					t.Errorf("%s is not found in its part", name)
				}
				for _, r := range parse(name, lines, releases) {
					covered[slices.Index(releases, r.Release)].add(r)
					if !slices.IsSortedFunc(r.Arguments, func(a, b Argument) int { return strings.Compare(a.Path, b.Path) }) {
						t.Errorf("%s is not sorted", name)
					}
				}
			}
		}
		for i, c := range covered {
			forcing, defaults := 100*c.forcing/c.arguments, 100*c.defaults/c.optional
			t.Logf("| %s | %s | %d | %d | %d%% | %d%% |", provider, releases[i], c.types, c.arguments, forcing, defaults)
			if forcing < 70 || defaults < 70 {
				t.Errorf("%s %s has too little", provider, releases[i])
			}
		}
	}
	if size > 1200<<10 {
		t.Errorf("the data takes %d bytes in every program and in the browser", size)
	}
}

func BenchmarkLoadOneType(b *testing.B) {
	for b.Loop() {
		inflated.Clear()
		load("aws_instance")
	}
}
