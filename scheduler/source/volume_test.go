package source

import "testing"

func TestVolumeIsCutInEitherCase(t *testing.T) {
	for _, c := range [][3]string{
		{"C:/app/a.js", "c:", "/app/a.js"},
		{"//Server/share/a.js", "//server/share", "/a.js"},
		{"D:/a.js", "C:", "D:/a.js"},
		{"/app/a.js", "", "/app/a.js"},
	} {
		if got := withoutVolume(c[0], c[1]); got != c[2] {
			t.Errorf("%s without %s is %s", c[0], c[1], got)
		}
	}
}
