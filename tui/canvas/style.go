package canvas

import (
	"image/color"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Color is an index into a Palette.
type Color uint8

// Default is the terminal's own colour.
const Default Color = 0

// Attr is a set of text attributes.
type Attr uint8

// The attributes.
const (
	Bold Attr = 1 << iota
	Underline
	Reverse
)

// Style is how a cell looks. The zero Style is the terminal's plain text.
type Style struct {
	Fore, Back Color
	Attr       Attr
}

// Plain is text of this colour.
func (c Color) Plain() Style { return Style{Fore: c} }

// Bold is bold text of this colour.
func (c Color) Bold() Style { return Style{Fore: c, Attr: Bold} }

// Palette holds each colour as ready-made parameters of an escape sequence, so that a frame
// converts none. A colour that was never set is the terminal's own.
type Palette struct{ fore, back [32]string }

// Set defines a colour.
func (p *Palette) Set(index Color, c color.Color) {
	p.fore[index] = parameters(ansi.Style{}.ForegroundColor(c))
	p.back[index] = parameters(ansi.Style{}.BackgroundColor(c))
}

// SetFaint defines a colour as the terminal's own text colour, dimmed.
func (p *Palette) SetFaint(index Color) { p.fore[index] = parameters(ansi.Style{}.Faint()) }

// SetReverse defines a background as reversed video.
func (p *Palette) SetReverse(index Color) { p.back[index] = parameters(ansi.Style{}.Reverse(true)) }

// SetUnderline defines a background as a line under the text.
func (p *Palette) SetUnderline(index Color) { p.back[index] = parameters(ansi.Style{}.Underline(true)) }

func parameters(style ansi.Style) string {
	return ";" + strings.TrimSuffix(strings.TrimPrefix(style.String(), "\x1b["), "m")
}

func (p *Palette) appendSwitch(out []byte, style Style) []byte {
	out = append(out, "\x1b[0"...)
	for bit, parameter := range [...]string{";1", ";4", ";7"} {
		if style.Attr&(1<<bit) != 0 {
			out = append(out, parameter...)
		}
	}
	out = append(out, p.fore[style.Fore]...)
	out = append(out, p.back[style.Back]...)
	return append(out, 'm')
}
