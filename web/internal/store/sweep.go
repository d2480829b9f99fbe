package store

import (
	"context"
	"database/sql"
	"time"
)

// sweepBatch keeps each transaction short, since it holds up every new link.
const sweepBatch = 200

// Sweep deletes the links that have expired, and returns their number.
func (s *Store) Sweep(ctx context.Context) (int64, error) {
	for total := int64(0); ; {
		swept, err := s.sweepSome(ctx)
		if total += swept; err != nil || swept < sweepBatch {
			return total, err
		}
	}
}

// sweepSome counts the bytes in use afresh, in case an operator has deleted
// rows by hand. It tests the expiry twice, because PostgreSQL looks again only
// at the outer test when a link is extended at the same moment.
func (s *Store) sweepSome(ctx context.Context) (swept int64, err error) {
	err = s.account(ctx, func(ctx context.Context, tx *sql.Tx, _ int64) (used int64, err error) {
		result, err := tx.ExecContext(ctx,
			`DELETE FROM links WHERE expires_at <= $1 AND id IN (SELECT id FROM links WHERE expires_at <= $1 LIMIT $2)`,
			time.Now().Unix(), sweepBatch)
		if err != nil {
			return 0, err
		}
		if swept, err = result.RowsAffected(); err != nil {
			return 0, err
		}
		err = tx.QueryRowContext(ctx, `SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM links`).Scan(&used)
		return used, err
	})
	return swept, err
}
