//go:build !unix

package tui

func stopProcess() error { return nil }
