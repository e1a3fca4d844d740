//go:build !unix

package mailbox

func keepAccessTime(string) func() { return func() {} }
