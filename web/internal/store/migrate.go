package store

import (
	"context"
	"database/sql"
	"embed"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrationFiles embed.FS

func newMigrations(dialect goose.Dialect, db *sql.DB, dir string, options ...goose.ProviderOption) (*goose.Provider, error) {
	files, err := fs.Sub(migrationFiles, "migrations/"+dir)
	if err != nil {
		return nil, err
	}
	options = append(options, goose.WithTableName("whyplan_migrations"), goose.WithDisableGlobalRegistry(true))
	return goose.NewProvider(dialect, db, files, options...)
}

// migrate brings the schema up to date, once.
func (s *Store) migrate(ctx context.Context) error {
	if s.migrated.Load() {
		return nil
	}
	select {
	case s.migrating <- struct{}{}:
		defer func() { <-s.migrating }()
	case <-ctx.Done():
		return ctx.Err()
	}
	err := s.applyMigrations(ctx)
	s.migrated.Store(err == nil)
	return err
}

// applyMigrations tries again because goose has no lock for SQLite, and makes
// its own table before it takes the one for PostgreSQL. Each migration is a
// transaction, so the loser of a race changes nothing, and then finds the work
// done.
func (s *Store) applyMigrations(ctx context.Context) error {
	const attempts = 4
	for attempt := 1; ; attempt++ {
		_, err := s.migrations.Up(ctx)
		if err == nil || attempt == attempts || postgresIsDown(err) || ctx.Err() != nil {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
}
