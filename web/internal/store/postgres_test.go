package store

import (
	"testing"

	"github.com/whyplan/whyplan/web/internal/storetest"
)

func TestPostgresEndsTheTransactionsOfAVanishedReplica(t *testing.T) {
	db, _, err := openPostgres(storetest.Postgres(t))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var limit string
	if err := db.QueryRowContext(t.Context(), `SHOW idle_in_transaction_session_timeout`).Scan(&limit); err != nil || limit != "10s" {
		t.Errorf("the limit is %q, %v", limit, err)
	}
}
