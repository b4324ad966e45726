package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var program = file{"evtui", 0o755, []byte("binary")}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTarKeepsTheProgramExecutable(t *testing.T) {
	packed := must(packTar("top", []file{program}))
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(packed))))
	header, data := must(archive.Next()), must(io.ReadAll(archive))
	if header.Name != "top/evtui" || header.Mode != 0o755 || string(data) != "binary" {
		t.Errorf("unpacked %s, mode %o, holding %q", header.Name, header.Mode, data)
	}
}

func TestZipHoldsTheProgram(t *testing.T) {
	packed := must(packZip("top", []file{program}))
	archive := must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))
	if data := must(fs.ReadFile(archive, "top/evtui")); string(data) != "binary" {
		t.Errorf("unpacked %q", data)
	}
}

func TestEveryLicenceFileIsKeptAndOneIsRequired(t *testing.T) {
	folder := t.TempDir()
	if _, err := licencesOf("example", folder); err == nil {
		t.Error("a module with no licence was accepted")
	}
	for _, name := range []string{"LICENSE", "License-engine.txt", "README.md"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("text of "+name), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text := string(must(licencesOf("example", folder)))
	if strings.Count(text, "text of ") != 2 || strings.Contains(text, "README") {
		t.Errorf("want the two licences, got:\n%s", text)
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	for _, c := range []struct{ version, target, want string }{
		{"", "linux/amd64", "give a version"},
		{"../v1", "linux/amd64", "give a version"},
		{"v1.0.0", "linux", "unknown target"},
	} {
		if err := release(c.version, []string{c.target}, t.TempDir()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("release(%q, %q) = %v, want %q", c.version, c.target, err, c.want)
		}
	}
}
