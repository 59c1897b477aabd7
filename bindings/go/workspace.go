package rhguard

// #include "rh_guard.h"
import "C"

import "unsafe"

// Workspace is the files that the guard may look at. Its root is the directory that the agent works in.
type Workspace struct{ handle *handle }

// DiskWorkspace is this machine's disk, read only.
func DiskWorkspace(root string) (*Workspace, error) {
	return newWorkspace(C.RH_GUARD_WORKSPACE_DISK, root)
}

// MemoryWorkspace starts empty, and will be given every file: any other path is missing.
func MemoryWorkspace(root string) (*Workspace, error) {
	return newWorkspace(C.RH_GUARD_WORKSPACE_MEMORY, root)
}

// PartialWorkspace starts empty, and will be given some files: any other path is unknown.
func PartialWorkspace(root string) (*Workspace, error) {
	return newWorkspace(C.RH_GUARD_WORKSPACE_PARTIAL, root)
}

func newWorkspace(kind C.uint32_t, root string) (*Workspace, error) {
	var workspace *C.RhGuardWorkspace
	data := text(root)
	if err := check(C.rh_guard_workspace_new(kind, data.ptr(), data.len(), &workspace)); err != nil {
		return nil, err
	}
	free := func(p unsafe.Pointer) { C.rh_guard_workspace_free((*C.RhGuardWorkspace)(p)) }
	return &Workspace{newHandle(unsafe.Pointer(workspace), free)}, nil
}

// Write adds or replaces files in memory, by path: absolute, or relative to the root.
func (w *Workspace) Write(files map[string]string) error {
	if len(files) == 0 {
		return nil
	}
	return w.update(files)
}

// Link adds a symbolic link in memory.
func (w *Workspace) Link(path, target string) error {
	return w.update(map[string]any{path: map[string]string{"link": target}})
}

// Remove forgets a file in memory, or a directory and everything in it.
func (w *Workspace) Remove(path string) error { return w.update(map[string]any{path: nil}) }

// Close releases the workspace, once the calls that are using it have returned.
func (w *Workspace) Close() error {
	if w == nil {
		return nil
	}
	return w.handle.close()
}

func (w *Workspace) update(changes any) error {
	data, err := asJSON(changes)
	if err != nil {
		return err
	}
	return w.use(func(workspace *C.RhGuardWorkspace) error {
		return check(C.rh_guard_workspace_update(workspace, data.ptr(), data.len()))
	})
}

func (w *Workspace) use(call func(*C.RhGuardWorkspace) error) error {
	if w == nil {
		return call(nil)
	}
	return w.handle.use(func(p unsafe.Pointer) error { return call((*C.RhGuardWorkspace)(p)) })
}
