package names

import "testing"

func TestEveryClassIsFoundInOrder(t *testing.T) {
	for _, table := range []Table{Node26, Node24, Node10, Deno, Bun, Chromium, Firefox} {
		classes := table.Object(Classes)
		if _, found := classes.ownInOrder("Map"); !found {
			t.Error("a table lacks Map")
		}
		for class := range classes.Members() {
			for _, name := range []string{class.Name, class.Name + "x", class.Name[:len(class.Name)-1]} {
				want, exists := classes.Own(name)
				if got, found := classes.ownInOrder(name); got != want || found != exists {
					t.Errorf("%q finds %q, want %q", name, got.Name, want.Name)
				}
			}
		}
	}
}
