package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/google/go-github/v93/github"
)

// GitHub reads the pull request from the environment of GitHub Actions.
func GitHub() PullRequest {
	p := PullRequest{
		APIURL:      cmp.Or(os.Getenv("GITHUB_API_URL"), "https://api.github.com"),
		Repository:  os.Getenv("GITHUB_REPOSITORY"),
		Run:         Run{numberIn("GITHUB_RUN_ID"), numberIn("GITHUB_RUN_ATTEMPT")},
		SummaryFile: os.Getenv("GITHUB_STEP_SUMMARY"),
		token:       strings.TrimSpace(cmp.Or(os.Getenv("GITHUB_TOKEN"), os.Getenv("GH_TOKEN"))),
		host: host{
			name: "GitHub", tokenVariable: "GITHUB_TOKEN", permission: `the permission "pull-requests: write"`,
			trigger: "on a pull_request event", sign: "#", connect: connectGitHub,
		},
	}
	// The checkout is a merge into the base branch as it is now. The event's
	// base can be older, but is all there is when the head was checked out.
	if _, err := fmt.Sscanf(os.Getenv("GITHUB_REF"), "refs/pull/%d/merge", &p.Number); err == nil && os.Getenv("GITHUB_SHA") != "" {
		p.Bases = []string{os.Getenv("GITHUB_SHA") + "^1"}
	}
	event := pullRequestIn(os.Getenv("GITHUB_EVENT_PATH"))
	p.Number = cmp.Or(event.Number, p.Number)
	p.Bases = slices.DeleteFunc(append(p.Bases, event.Base.SHA), func(base string) bool { return base == "" })
	p.Fork = event.Head.Repo != event.Base.Repo
	return p
}

type eventPullRequest struct {
	Number     int
	Base, Head struct {
		SHA  string
		Repo struct{ ID int64 }
	}
}

// pullRequestIn reads the event that started the run. One that is missing or
// damaged names no pull request, which Validate reports.
func pullRequestIn(path string) eventPullRequest {
	var event struct {
		PullRequest eventPullRequest
		WorkflowRun struct{ PullRequests []eventPullRequest }
		Issue       struct {
			Number      int
			PullRequest *struct{}
		}
	}
	data, _ := os.ReadFile(path)
	_ = json.Unmarshal(data, &event, json.MatchCaseInsensitiveNames(true)) // which ignores underscores too
	switch {
	case event.Issue.PullRequest != nil:
		return eventPullRequest{Number: event.Issue.Number}
	case len(event.WorkflowRun.PullRequests) == 1:
		return event.WorkflowRun.PullRequests[0]
	default:
		return event.PullRequest
	}
}

type gitHubThread struct {
	client      *github.Client
	owner, name string
	number      int
}

func connectGitHub(p PullRequest, transport *http.Client) (thread, error) {
	owner, name, _ := strings.Cut(p.Repository, "/")
	if owner == "" || name == "" || strings.Contains(name, "/") {
		return nil, errors.New("a GitHub repository is written as owner/name")
	}
	client, err := github.NewClient(github.WithHTTPClient(transport), github.WithAuthToken(p.token),
		github.WithURLs(&p.APIURL, &p.APIURL), github.WithDisableRateLimitCheck())
	return gitHubThread{client, owner, name, p.Number}, err
}

func (t gitHubThread) own(ctx context.Context) (own []posted, err error) {
	isOwn, err := t.author(ctx)
	if err != nil {
		return nil, err
	}
	for page := 1; ; {
		comments, response, err := t.client.Issues.ListComments(ctx, t.owner, t.name, t.number,
			&github.IssueListCommentsOptions{ListOptions: github.ListOptions{Page: page, PerPage: 100}})
		if err != nil {
			return nil, gitHubError(response, err)
		}
		for _, comment := range comments {
			if isOwn(comment.GetUser()) {
				own = append(own, posted{comment.GetID(), comment.GetBody()})
			}
		}
		if response.NextPage <= page {
			return own, nil
		}
		page = response.NextPage
	}
}

// author recognises the token's owner. GitHub will not tell an app's token,
// such as that of Actions, who it is; it is known only to be a bot.
func (t gitHubThread) author(ctx context.Context) (func(*github.User) bool, error) {
	self, response, err := t.client.Users.Get(ctx, "")
	err = gitHubError(response, err)
	if refused, ok := errors.AsType[*responseError](err); ok && refused.status == http.StatusForbidden && !refused.limited {
		return func(user *github.User) bool { return user.GetType() == "Bot" }, nil
	}
	return func(user *github.User) bool { return user.GetLogin() == self.GetLogin() }, err
}

func (t gitHubThread) create(ctx context.Context, body string) error {
	_, response, err := t.client.Issues.CreateComment(ctx, t.owner, t.name, t.number, github.IssueCommentRequest{Body: body})
	return gitHubError(response, err)
}

func (t gitHubThread) update(ctx context.Context, id int64, body string) error {
	_, response, err := t.client.Issues.UpdateComment(ctx, t.owner, t.name, id, github.IssueCommentRequest{Body: body})
	return gitHubError(response, err)
}

func (t gitHubThread) remove(ctx context.Context, id int64) error {
	return gitHubError(t.client.Issues.DeleteComment(ctx, t.owner, t.name, id))
}

func gitHubError(response *github.Response, err error) error {
	if response == nil {
		return err
	}
	return withResponse(response.Response, err)
}
