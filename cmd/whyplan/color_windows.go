package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// showsColor asks the console to read ANSI codes, which it would otherwise print.
func showsColor(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
