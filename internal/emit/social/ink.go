package social

import (
	"image"
	"image/color"
)

// An ink is a ramp of shades from the background to a colour. One byte a pixel encodes several times
// faster than true colour, and the ramp still smooths the edges.
type ink uint8

const (
	white ink = iota
	mint
	saffron
	teal
)

const shades = 32

func palette() color.Palette {
	background := color.RGBA{0x0b, 0x2f, 0x2c, 0xff}
	colours := []color.RGBA{
		white:   {R: 0xfb, G: 0xf9, B: 0xf4},
		mint:    {R: 0xa9, G: 0xd8, B: 0xcf},
		saffron: {R: 0xf5, G: 0xb4, B: 0x3c},
		teal:    {R: 0x3f, G: 0xb3, B: 0xa2},
	}
	var all color.Palette
	for _, c := range colours {
		for shade := range shades {
			mix := func(from, to uint8) uint8 {
				return uint8((int(from)*(shades-1-shade) + int(to)*shade) / (shades - 1))
			}
			all = append(all, color.RGBA{mix(background.R, c.R), mix(background.G, c.G), mix(background.B, c.B), 0xff})
		}
	}
	return all
}

// paint covers a pixel by alpha out of 255, unless it is covered more already.
func (i ink) paint(canvas *image.Paletted, x, y int, alpha uint8) {
	if shade := alpha / (256 / shades); shade > canvas.ColorIndexAt(x, y)%shades {
		canvas.SetColorIndex(x, y, uint8(i)*shades+shade)
	}
}
