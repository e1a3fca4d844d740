package autostart

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// Here returns this machine's system, for a user's home.
func Here(string) System { return runKey{} }

// runKey is the list of what Windows starts at login. It neither watches nor stops those.
type runKey struct{}

func (runKey) open() (registry.Key, error) {
	const path = `Software\Microsoft\Windows\CurrentVersion\Run`
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.QUERY_VALUE|registry.SET_VALUE)
	return key, err
}

func (r runKey) Entries() map[string][]string {
	entries := map[string][]string{}
	key, err := r.open()
	if err != nil {
		return entries
	}
	defer key.Close()
	names, _ := key.ReadValueNames(0) // what cannot be read starts nothing
	for _, name := range names {
		line, _, _ := key.GetStringValue(name)
		entries[name], _ = windows.DecomposeCommandLine(line)
	}
	return entries
}

func (runKey) IsActive(string) bool { return true }

func (r runKey) Add(j Job) error {
	key, err := r.open()
	if err != nil {
		return err
	}
	defer key.Close()
	if err := key.SetStringValue(j.Name, windows.ComposeCommandLine(j.Command)); err != nil {
		return err
	}
	cmd := exec.Command(j.Command[0], j.Command[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return err
	}
	return cmd.Process.Release()
}

func (r runKey) Remove(name string) error {
	key, err := r.open()
	if err != nil {
		return err
	}
	defer key.Close()
	return key.DeleteValue(name)
}

// Detach lets go of the window in which a job was started, which then closes.
func Detach() {
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("FreeConsole").Call() // it may have none
}
