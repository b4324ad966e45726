package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// jsonWording gives V8's message for text that JSON.parse rejects, or "" if the text is valid.
func jsonWording(text string) string {
	// The space tells an end that came too soon from a last character that is wrong.
	fault, invalid := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+" "), new(json.RawMessage)))
	if !invalid {
		return ""
	}
	switch text {
	case "undefined", "NaN", "Infinity", "[object Object]":
		return `"` + text + `" is not valid JSON`
	}
	if int(fault.Offset) > len(text) { // ask what was wanted there
		fault, _ = errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+"\x00"), new(json.RawMessage)))
	}
	offset := min(int(fault.Offset)-1, len(text))
	before := text[:offset]
	position := fmt.Sprintf("JSON at position %d (line %d column %d)", utf8.RuneCountInString(before),
		strings.Count(before, "\n")+1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])+1)

	switch wanted := func(what string) bool { return strings.HasSuffix(fault.Error(), what) }; {
	case offset < len(text) && isDigit(text[offset]) && strings.HasSuffix(before, "0"):
		return "Unexpected number in " + position
	case wanted("after decimal point in numeric literal"):
		return "Unterminated fractional number in " + position
	case wanted("exponent of numeric literal"):
		return "Exponent part is missing a number in " + position
	case wanted("numeric literal"):
		return "No number after minus sign in " + position
	case wanted("escape code") && offset < len(text):
		return "Bad escaped character in " + position
	case wanted("character escape"):
		return "Bad Unicode escape in " + position
	case wanted("object key string") && strings.HasSuffix(strings.TrimSpace(before), ","):
		return "Expected double-quoted property name in " + position
	case wanted("object key string"):
		return "Expected property name or '}' in " + position
	case wanted("after object key"):
		return "Expected ':' after property name in " + position
	case wanted("key:value pair"):
		return "Expected ',' or '}' after property value in " + position
	case wanted("array element"):
		return "Expected ',' or ']' after array element in " + position
	case wanted("top-level value"):
		return "Unexpected non-whitespace character after " + position
	case wanted("string literal") && offset == len(text):
		return "Unterminated string in " + position
	case wanted("string literal"):
		return "Bad control character in string literal in " + position
	case offset == len(text):
		return "Unexpected end of JSON input"
	}
	return unexpectedInJSON([]rune(text), utf8.RuneCountInString(before))
}

// unexpectedInJSON quotes a short text whole, and a long one around the fault.
func unexpectedInJSON(text []rune, fault int) string {
	const around = 10
	from, to, lead, trail := 0, len(text), "", ""
	if len(text) > 2*around {
		if fault >= around {
			from, lead = fault-around, "..."
		}
		if fault < len(text)-around {
			to, trail = fault+around, "..."
		}
	}
	return fmt.Sprintf(`Unexpected token '%c', %s"%s"%s is not valid JSON`, text[fault], lead, string(text[from:to]), trail)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// circleWording gives V8's message for the first circle in a value's own data, or "" if it has none.
func circleWording(root Value) string {
	var path []Value
	var steps []string // the one that leads on from each of the path's objects
	cleared := map[Value]bool{}
	var find func(Value) int
	find = func(v Value) (start int) {
		if start = slices.Index(path, v); start >= 0 || !v.IsObject() || v.IsFunction() || cleared[v] {
			return start
		}
		path, steps = append(path, v), append(steps, "")
		for _, key := range v.OwnKeys() {
			if property, _ := v.OwnKey(key); property.Enumerable && !key.IsSymbol() {
				steps[len(path)-1] = "property '" + key.String() + "'"
				if v.IsArray() {
					steps[len(path)-1] = "index " + key.String()
				}
				if start = find(property.Value); start >= 0 {
					return start
				}
			}
		}
		path, steps, cleared[v] = path[:len(path)-1], steps[:len(steps)-1], true
		return -1
	}
	start := find(root)
	if start < 0 {
		return ""
	}
	object := func(i int) string { return "object with constructor '" + path[i].constructorName() + "'" }
	lines := []string{"Converting circular structure to JSON", "--> starting at " + object(start)}
	for i := start + 1; i < len(path); i++ {
		if i <= start+2 || i == len(path)-1 {
			lines = append(lines, "|     "+steps[i-1]+" -> "+object(i))
		} else if i == start+3 {
			lines = append(lines, "|     ...")
		}
	}
	return strings.Join(append(lines, "--- "+steps[len(steps)-1]+" closes the circle"), "\n    ")
}
