package forge

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	maxTries = 5
	// maxWait bounds all pauses together; an hourly limit is not worth a runner's time.
	maxWait = 5 * time.Minute
)

// responseError is an answer other than success, from either client.
type responseError struct {
	error
	status int
	header http.Header
	// wrote is set when the request was a write.
	wrote bool
	// limited is set for a rate limit, which GitHub also answers with 403.
	limited bool
}

func withResponse(response *http.Response, err error) error {
	if err == nil || response == nil {
		return err
	}
	status, header := response.StatusCode, response.Header
	limited := status == http.StatusTooManyRequests || status == http.StatusForbidden &&
		(header.Get("Retry-After") != "" || exhausted(header) || strings.Contains(err.Error(), "secondary rate limit"))
	return &responseError{err, status, header, response.Request.Method != http.MethodGet, limited}
}

func exhausted(header http.Header) bool { return rateHeader(header, "Remaining") == "0" }

// rateHeader reads GitHub's spelling or GitLab's.
func rateHeader(header http.Header, name string) string {
	return cmp.Or(header.Get("X-RateLimit-"+name), header.Get("RateLimit-"+name))
}

// pause says how long to wait before another try, if one can help.
func (e *responseError) pause(try int) (time.Duration, bool) {
	if !e.limited && e.status < http.StatusInternalServerError {
		return 0, false
	}
	if seconds, err := strconv.ParseUint(e.header.Get("Retry-After"), 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if !e.limited {
		return time.Second << try, true
	}
	if reset, err := strconv.ParseInt(rateHeader(e.header, "Reset"), 10, 64); err == nil && exhausted(e.header) {
		return max(time.Until(time.Unix(reset, 0)), time.Second), true
	}
	return time.Minute << try, true
}

func retry(ctx context.Context, waiting func(time.Duration), attempt func() error) error {
	left := maxWait
	for try := 0; ; try++ {
		err := attempt()
		refused, ok := errors.AsType[*responseError](err)
		if !ok || try == maxTries-1 {
			return err
		}
		pause, ok := refused.pause(try)
		if !ok || pause > left {
			return err
		}
		left -= pause
		waiting(pause)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}
