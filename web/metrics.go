package web

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/whyplan/whyplan/web/internal/budget"
)

type metrics struct {
	registry      *prometheus.Registry
	requests      *prometheus.CounterVec
	duration      *prometheus.HistogramVec
	inFlight      prometheus.Gauge
	analyses      prometheus.Gauge
	linksCreated  prometheus.Counter
	storeFailures prometheus.Counter
	storedBytes   prometheus.Gauge
}

func newMetrics(memory *budget.Budget) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix("whyplan_", registry))
	with.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "upload_memory_bytes", Help: "Memory that is counted against uploads now."},
		func() float64 { return float64(memory.Received()) })
	return &metrics{
		registry: registry,
		requests: with.NewCounterVec(
			prometheus.CounterOpts{Name: "http_requests_total", Help: "Requests answered."}, []string{"method", "route", "status"}),
		duration: with.NewHistogramVec(
			prometheus.HistogramOpts{Name: "http_request_duration_seconds", Help: "Time to answer a request."}, []string{"route"}),
		inFlight:      with.NewGauge(prometheus.GaugeOpts{Name: "http_requests_in_flight", Help: "Requests being answered."}),
		analyses:      with.NewGauge(prometheus.GaugeOpts{Name: "analyses_running", Help: "Plans being analysed."}),
		linksCreated:  with.NewCounter(prometheus.CounterOpts{Name: "links_created_total", Help: "Links handed out."}),
		storeFailures: with.NewCounter(prometheus.CounterOpts{Name: "store_failures_total", Help: "Operations that found the database down or full."}),
		storedBytes:   with.NewGauge(prometheus.GaugeOpts{Name: "stored_bytes", Help: "Storage in use at the last sweep."}),
	}
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
