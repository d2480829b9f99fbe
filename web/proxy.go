package web

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// clientAddress follows X-Forwarded-For through the trusted proxies alone. By
// itself echo would trust every private address too.
func (s *Server) clientAddress() echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range s.config.TrustedProxies {
		network := net.IPNet{IP: proxy.Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen())}
		trust = append(trust, echo.TrustIPRange(&network))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

// origin is the scheme and host with which links begin.
func (s *Server) origin(c echo.Context) string {
	if s.config.BaseURL != "" {
		return s.config.BaseURL
	}
	r, scheme := c.Request(), "http://"
	if r.TLS != nil || s.forwarded(r, "X-Forwarded-Proto") == "https" {
		scheme = "https://"
	}
	return scheme + cmp.Or(s.forwarded(r, "X-Forwarded-Host"), r.Host)
}

func (s *Server) isHTTPS(c echo.Context) bool { return strings.HasPrefix(s.origin(c), "https://") }

// forwarded returns a header's first value if a trusted proxy sent it.
func (s *Server) forwarded(r *http.Request, name string) string {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	isPeer := func(proxy netip.Prefix) bool { return proxy.Contains(peer.Addr().Unmap()) }
	if err != nil || !slices.ContainsFunc(s.config.TrustedProxies, isPeer) {
		return ""
	}
	first, _, _ := strings.Cut(r.Header.Get(name), ",")
	return strings.TrimSpace(first)
}
