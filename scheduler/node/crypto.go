package node

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"sync"

	"golang.org/x/crypto/scrypt"

	"github.com/evtui/evtui/model"
	"github.com/evtui/evtui/scheduler/engine"
)

func hashNamed(name string) func() hash.Hash {
	return map[string]func() hash.Hash{
		"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384,
		"sha512": sha512.New,
	}[name]
}

// digest is host.digest(name, key, parts): a hash of the parts, or with a key their HMAC.
func (n *natives) digest(c engine.Call) engine.Value {
	newHash := hashNamed(c.Arg(0).String())
	sum := newHash()
	if !c.Arg(1).IsUndefined() {
		sum = hmac.New(newHash, c.Arg(1).Bytes())
	}
	for _, part := range c.Arg(2).Items() {
		sum.Write(part.Bytes())
	}
	return n.VM.ArrayBuffer(sum.Sum(nil))
}

// A derivation is one call of PBKDF2 or, if it names no digest, of scrypt.
type derivation struct {
	password, salt, digest string
	size, rounds, r, p     int
}

func (d derivation) compute() []byte {
	var key []byte // the library has checked the parameters, and only an empty key is refused here
	if d.digest == "" {
		key, _ = scrypt.Key([]byte(d.password), []byte(d.salt), d.rounds, d.r, d.p, d.size)
	} else {
		key, _ = pbkdf2.Key(hashNamed(d.digest), d.password, []byte(d.salt), d.rounds, d.size)
	}
	return key
}

// A derivation cannot be interrupted, so one that is too large is refused.
const (
	maxDerivationCost = 3000 // milliseconds
	maxDerivedKey     = 1 << 16
	maxScryptMemory   = 256 << 20
	keptKeys          = 256
)

// derived remembers recent keys for the whole process, since a program is run again for each
// order, each runtime and each look at its variables.
var derived struct {
	sync.Mutex
	keys map[derivation]func() []byte
}

func (d derivation) shared() func() []byte {
	derived.Lock()
	defer derived.Unlock()
	if derived.keys == nil || len(derived.keys) >= keptKeys {
		derived.keys = map[derivation]func() []byte{}
	}
	if derived.keys[d] == nil {
		derived.keys[d] = sync.OnceValue(d.compute)
	}
	return derived.keys[d]
}

// deriveKey is host.deriveKey(api, cost, size, password, salt, digest, rounds, r, p).
func (n *natives) deriveKey(c engine.Call) engine.Value {
	d := derivation{
		password: string(c.Arg(3).Bytes()), salt: string(c.Arg(4).Bytes()), digest: c.Arg(5).String(),
		size: c.Arg(2).Int(), rounds: c.Arg(6).Int(), r: c.Arg(7).Int(), p: c.Arg(8).Int(),
	}
	if c.Arg(1).Float() > maxDerivationCost || d.size > maxDerivedKey ||
		128*float64(d.r)*float64(d.rounds+d.p) > maxScryptMemory {
		n.NotModelled(model.NewFact("unmodelled.costly-key", c.Arg(0).Told()))
	}
	return n.VM.ArrayBuffer(d.shared()())
}
