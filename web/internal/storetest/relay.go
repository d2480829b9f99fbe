package storetest

import (
	"cmp"
	"io"
	"net"
	"net/url"
	"sync"
	"testing"
)

// Relay stands between a server and PostgreSQL, so that a test can cause an
// outage without stopping the database for other tests.
type Relay struct {
	mu          sync.Mutex
	cut         bool
	connections []net.Conn
}

// NewRelay returns the relay, and the URL of the database through it.
func NewRelay(tb testing.TB, database string) (*Relay, string) {
	tb.Helper()
	address, err := url.Parse(database)
	if err != nil {
		tb.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	relay := &Relay{}
	tb.Cleanup(func() {
		listener.Close()
		relay.Cut()
	})
	go relay.accept(listener, net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), "5432")))
	address.Host = listener.Addr().String()
	return relay, address.String()
}

// Cut breaks every connection, and each new one until Mend.
func (r *Relay) Cut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut = true
	for _, connection := range r.connections {
		connection.Close()
	}
}

// Mend ends the outage.
func (r *Relay) Mend() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cut = false
}

func (r *Relay) accept(listener net.Listener, target string) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		r.join(client, target)
	}
}

func (r *Relay) join(client net.Conn, target string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cut {
		client.Close()
		return
	}
	server, err := net.Dial("tcp", target)
	if err != nil {
		client.Close()
		return
	}
	r.connections = append(r.connections, client, server)
	go pass(client, server)
	go pass(server, client)
}

func pass(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	to.Close()
}
