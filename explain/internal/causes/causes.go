// Package causes puts the tracer's facts into words, and says what to do about
// them. Each kind of cause has the file of its name and a row in kinds.
package causes

import (
	"sync"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// kind is all that is said of one kind of cause.
type kind struct {
	// recurs is the usual recurrence, which explain may refine.
	recurs  report.Recurrence
	explain func(*explanation)
	advise  func(*adviser)
	// stop says how to end a harmless replacement that returns on every plan.
	stop string
	// because says why a read waits, for the kinds of deferred read.
	because func(trace.Deferral) prose.Text
}

var kinds = map[report.Kind]*kind{
	report.KindEditedLiteral:        &editedLiteral,
	report.KindVariable:             &variable,
	report.KindModuleVersion:        &moduleVersion,
	report.KindRemovedArgument:      &removedArgument,
	report.KindFileContent:          &fileContent,
	report.KindImpureFunction:       &impureFunction,
	report.KindCountShift:           &countShift,
	report.KindNewDependency:        &newDependency,
	report.KindRemovedBlock:         &removedBlock,
	report.KindAddedBlock:           &addedBlock,
	report.KindRename:               &rename,
	report.KindBehindBase:           &behindBase,
	report.KindDrift:                &drift,
	report.KindDeletedOutside:       &deletedOutside,
	report.KindTainted:              &tainted,
	report.KindImportGap:            &importGap,
	report.KindStateUpgrade:         &stateUpgrade,
	report.KindRespelled:            &respelled,
	report.KindWrongArgument:        &wrongArgument,
	report.KindStaleState:           &staleState,
	report.KindDefaultAdded:         &defaultAdded,
	report.KindDefaultChanged:       &defaultChanged,
	report.KindDefaultAfterRemoval:  &defaultAfterRemoval,
	report.KindProviderComputed:     &providerComputed,
	report.KindReadDependsOn:        &readDependsOn,
	report.KindReadModuleDependsOn:  &readModuleDependsOn,
	report.KindReadUnknownArgument:  &readUnknownArgument,
	report.KindReadPendingReference: &readPendingReference,
	report.KindReadCondition:        &readCondition,
	report.KindReadDeferred:         &readDeferred,
	report.KindNewestImage:          &newestImage,
	report.KindCallerIdentity:       &callerIdentity,
	report.KindLookupFile:           &lookupFile,
	report.KindLookupChanged:        &lookupChanged,
	report.KindRequested:            &requested,
	report.KindUndetermined:         &undetermined,
}

// Writer words the causes of one plan.
type Writer struct {
	plan    *plan.Index
	worlds  eval.Worlds
	moves   *moves.Moves
	secrets *redact.Secrets
	write   *fix.Writer

	kinds     map[report.Kind]*kind
	explained map[*trace.Cause]*explanation
	// doubted holds one copy of each doubt, as a plan repeats them.
	doubted map[[2]string]prose.Text
	// uniform caches suitsAll.
	uniform map[address.Name]bool
	// spare holds the writers that Apart can lend again.
	spare sync.Pool
}

// NewWriter returns the writer for a plan.
func NewWriter(index *plan.Index, worlds eval.Worlds, moved *moves.Moves, secrets *redact.Secrets) *Writer {
	return &Writer{
		plan: index, worlds: worlds, moves: moved, secrets: secrets, write: fix.NewWriter(index, secrets),
		kinds: kinds, explained: map[*trace.Cause]*explanation{}, doubted: map[[2]string]prose.Text{}, uniform: map[address.Name]bool{},
	}
}

// How many things a sentence names before it counts the rest: in advice, and in facts.
const (
	maxNamed = 3
	maxFacts = 5
)

func say(format string, parts ...prose.Text) prose.Text { return prose.Say(format, parts...) }

func code[S ~string](name S) prose.Text { return prose.Code(name) }

// located names something with its line, if the input has lines.
func located(subject, location address.Name) prose.Text {
	if location == "" {
		return code(subject)
	}
	return say("{} ({})", code(subject), code(location))
}
