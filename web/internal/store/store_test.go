package store_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/web/internal/store"
	"github.com/whyplan/whyplan/web/internal/storetest"
)

// Each link of newLink counts for linkSize, its row included.
const linkSize = 1000

func newLink(life time.Duration) store.Link {
	now := time.Now().Truncate(time.Second)
	sealed := make([]byte, linkSize-256)
	rand.Read(sealed)
	return store.Link{ID: []byte(rand.Text()), OwnerHash: []byte{0, 1, 255}, CreatedAt: now, ExpiresAt: now.Add(life), Format: 1, Sealed: sealed}
}

func open(t *testing.T, database string, maxBytes int64) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), database, maxBytes)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func want(t *testing.T, what string, got, wanted error) {
	t.Helper()
	if !errors.Is(got, wanted) {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

func find(t *testing.T, s *store.Store, link store.Link) error {
	t.Helper()
	found, err := s.Find(t.Context(), link.ID)
	if diff := cmp.Diff(link, found); err == nil && diff != "" {
		t.Errorf("the link came back changed:\n%s", diff)
	}
	return err
}

func wantUsed(t *testing.T, s *store.Store, links int64) {
	t.Helper()
	if used, err := s.Used(t.Context()); err != nil || used != links*linkSize {
		t.Errorf("used = %d, %v; want %d", used, err, links*linkSize)
	}
}

func TestLifeOfALink(t *testing.T) {
	storetest.Each(t, func(t *testing.T, database string) {
		s, link, ctx := open(t, database, 1<<20), newLink(time.Hour), t.Context()
		want(t, "find before add", find(t, s, link), store.ErrNotFound)
		want(t, "add", s.Add(ctx, link), nil)
		want(t, "find", find(t, s, link), nil)
		link.ExpiresAt = link.ExpiresAt.Add(24 * time.Hour)
		want(t, "extend", s.SetExpiry(ctx, link.ID, link.ExpiresAt), nil)
		want(t, "find from another process", find(t, open(t, database, 1<<20), link), nil)
		wantUsed(t, s, 1)
		want(t, "delete", s.Delete(ctx, link.ID), nil)
		want(t, "find after delete", find(t, s, link), store.ErrNotFound)
		want(t, "delete again", s.Delete(ctx, link.ID), store.ErrNotFound)
		wantUsed(t, s, 0)
	})
}

func TestReplaceIsAllOrNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, database string) {
		s, ctx := open(t, database, 2*linkSize), t.Context()
		old, other, next, orphan := newLink(time.Hour), newLink(time.Hour), newLink(time.Hour), newLink(time.Hour)
		want(t, "add", errors.Join(s.Add(ctx, old), s.Add(ctx, other)), nil)
		if s.Replace(ctx, old.ID, other) == nil {
			t.Fatal("a link was replaced by one whose id is taken")
		}
		want(t, "the old link after a failure", find(t, s, old), nil)
		want(t, "replace in a full store", s.Replace(ctx, old.ID, next), nil)
		want(t, "the old link", find(t, s, old), store.ErrNotFound)
		want(t, "the new link", find(t, s, next), nil)
		want(t, "replace again", s.Replace(ctx, old.ID, orphan), store.ErrNotFound)
		want(t, "its new link", find(t, s, orphan), store.ErrNotFound)
		wantUsed(t, s, 2)
	})
}

func TestExpiredLinksAreGoneAndThenSwept(t *testing.T) {
	storetest.Each(t, func(t *testing.T, database string) {
		s, ctx, live, expired := open(t, database, 1<<30), t.Context(), newLink(time.Hour), newLink(0)
		want(t, "add", errors.Join(s.Add(ctx, live), s.Add(ctx, expired)), nil)
		want(t, "find", find(t, s, expired), store.ErrNotFound)
		want(t, "revive", s.SetExpiry(ctx, expired.ID, live.ExpiresAt), store.ErrNotFound)
		storetest.Exec(t, storetest.Connect(t, database), `
			WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 450)
			INSERT INTO links SELECT `+blobOfNumber(database)+`, owner_hash, 0, 0, 1, size, sealed FROM n, links WHERE id = $1`, live.ID)
		if swept, err := s.Sweep(ctx); err != nil || swept != 451 {
			t.Errorf("swept %d, %v; want 451, which is several batches", swept, err)
		}
		want(t, "the live link", find(t, s, live), nil)
		wantUsed(t, s, 1)
	})
}

func blobOfNumber(database string) string {
	if store.IsPostgres(database) {
		return "int4send(i)"
	}
	return "CAST(i AS BLOB)"
}

func TestReplicasStartTogetherAndShareTheCap(t *testing.T) {
	storetest.Each(t, func(t *testing.T, database string) {
		const replicas, room = 6, 10
		var added atomic.Int64
		var running sync.WaitGroup
		for range replicas {
			running.Go(func() {
				s, err := store.Open(t.Context(), database, room*linkSize)
				if err != nil {
					t.Error(err)
					return
				}
				defer s.Close()
				for range 4 {
					if err := s.Add(t.Context(), newLink(time.Hour)); err == nil {
						added.Add(1)
					} else if !errors.Is(err, store.ErrFull) {
						t.Error(err)
					}
				}
			})
		}
		running.Wait()
		if added.Load() != room {
			t.Errorf("added %d links, want %d", added.Load(), room)
		}
		wantUsed(t, open(t, database, 0), room)
	})
}

func TestSQLiteFileIsPrivateAndForgets(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a dir #1 100%", "links&more.db")
	s, link := open(t, path, 1<<20), newLink(time.Hour)
	holdsLink := func() bool {
		content, err := os.ReadFile(path)
		want(t, "read", err, nil)
		return bytes.Contains(content, link.Sealed[:32])
	}
	want(t, "add", s.Add(t.Context(), link), nil)
	if !holdsLink() {
		t.Fatal("the link is not in the file")
	}
	want(t, "delete", s.Delete(t.Context(), link.ID), nil)
	if files, _ := os.ReadDir(filepath.Dir(path)); holdsLink() || len(files) != 1 {
		t.Errorf("the deleted link lingers in one of %v", files)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", info.Mode())
	}
}

func TestMistakesStopTheStartWithoutShowingThePassword(t *testing.T) {
	notADatabase := storetest.SQLite(t)
	want(t, "write", os.WriteFile(notADatabase, bytes.Repeat([]byte("notes "), 200), 0o600), nil)
	for _, database := range []string{notADatabase, t.TempDir(), "mysql://me:CANARY@127.0.0.1/db", "postgres://me:CANARY/@[127.0.0.1/db"} {
		if _, err := store.Open(t.Context(), database, 1); err == nil || strings.Contains(err.Error(), "CANARY") {
			t.Errorf("%s: error = %v", database, err)
		}
	}
}

func TestUnknownPostgresDatabaseStopsTheStart(t *testing.T) {
	address, _ := url.Parse(storetest.Postgres(t))
	address.Path = "/no_such_database"
	if _, err := store.Open(t.Context(), address.String(), 1); err == nil || !strings.Contains(err.Error(), "no_such_database") {
		t.Errorf("error = %v", err)
	}
}

func TestStartsWhilePostgresIsDown(t *testing.T) {
	relay, database := storetest.NewRelay(t, storetest.Postgres(t))
	relay.Cut()
	s, link := open(t, database, 1<<20), newLink(time.Hour)
	if s.Add(t.Context(), link) == nil {
		t.Fatal("a link was added to a database that is down")
	}
	relay.Mend()
	want(t, "add once it is up", s.Add(t.Context(), link), nil)
}
