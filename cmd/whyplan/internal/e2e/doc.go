// Package e2e holds the tests that run the built command against real
// Terraform and git. It has no code of its own.
package e2e
