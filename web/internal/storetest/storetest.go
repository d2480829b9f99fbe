// Package storetest gives tests an empty database of each kind.
package storetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // registers the driver
	_ "modernc.org/sqlite"             // registers the driver
)

// Each runs a test once on each kind of database.
func Each(t *testing.T, test func(t *testing.T, database string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite returns the path of a file that does not exist yet.
func SQLite(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(tb.TempDir(), "whyplan.db")
}

// Postgres returns the URL of a new schema on the server that
// WHYPLAN_TEST_POSTGRES names. Without one it skips the test, or fails it in CI.
func Postgres(tb testing.TB) string {
	tb.Helper()
	const missing = "set WHYPLAN_TEST_POSTGRES to the URL of a PostgreSQL server for tests"
	server := os.Getenv("WHYPLAN_TEST_POSTGRES")
	if server == "" && os.Getenv("CI") == "true" {
		tb.Fatal(missing)
	} else if server == "" {
		tb.Skip(missing)
	}
	address, err := url.Parse(server)
	if err != nil {
		tb.Fatal(missing)
	}
	schema, db := "test_"+strings.ToLower(rand.Text()), Connect(tb, server)
	Exec(tb, db, "CREATE SCHEMA "+schema)
	tb.Cleanup(func() { Exec(tb, db, "DROP SCHEMA "+schema+" CASCADE") })
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String()
}

// Connect opens a database directly, as an operator or a thief would.
func Connect(tb testing.TB, database string) *sql.DB {
	tb.Helper()
	driver := "pgx"
	if !strings.Contains(database, "://") {
		driver, database = "sqlite", database+"?_pragma=busy_timeout(5000)"
	}
	db, err := sql.Open(driver, database)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { db.Close() })
	return db
}

// Exec runs a statement that must succeed.
func Exec(tb testing.TB, db *sql.DB, statement string, arguments ...any) {
	tb.Helper()
	if _, err := db.ExecContext(context.WithoutCancel(tb.Context()), statement, arguments...); err != nil {
		tb.Fatalf("%s: %v", statement, err)
	}
}
