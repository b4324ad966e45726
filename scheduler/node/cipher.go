package node

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"

	"github.com/evtui/evtui/scheduler/engine"
)

// cipherAES is host.cipherAES(mode, key, iv, decrypts). The library has checked the sizes. For CBC and CTR it gives a
// function that converts the next bytes. For GCM, that function also takes the additional data, and seals a message.
func cipherAES(vm *engine.VM, c engine.Call) engine.Value {
	block, _ := aes.NewCipher(c.Arg(1).Bytes())
	iv := bytes.Clone(c.Arg(2).Bytes())
	var convert func(to, from []byte)
	switch mode := c.Arg(0).String(); {
	case mode == "gcm":
		gcm, _ := cipher.NewGCMWithNonceSize(block, len(iv))
		return vm.Function("seal", func(c engine.Call) engine.Value {
			return vm.ArrayBuffer(gcm.Seal(nil, iv, c.Arg(0).Bytes(), c.Arg(1).Bytes()))
		})
	case mode == "ctr":
		convert = cipher.NewCTR(block, iv).XORKeyStream
	case c.Arg(3).Bool():
		convert = cipher.NewCBCDecrypter(block, iv).CryptBlocks
	default:
		convert = cipher.NewCBCEncrypter(block, iv).CryptBlocks
	}
	return vm.Function("convert", func(c engine.Call) engine.Value {
		converted := vm.ArrayBuffer(c.Arg(0).Bytes())
		convert(converted.Bytes(), converted.Bytes())
		return converted
	})
}
