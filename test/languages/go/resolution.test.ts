import { resolves } from "../resolution-cases.ts";

resolves({
  "modules and packages": `
== go.mod
module example.com/shop
== money/total.go
package money
func Total(n int) int { return n } @def
== money/tax.go
package money
func tax() { Total(1) } @call
func shadowed(Total func(int)) { Total(1) }
== main.go
package main
import (
  "example.com/shop/money"
  m "example.com/shop/money"
  other "example.org/money"
)
func Total() {}
func main() {
  money.Total(1) @call
  m.Total(1) @call
  other.Total(1)
  Total()
}
`,
  "receivers and embedding": `
== go.mod
module shop
== cart.go
package shop
type Cart struct{}
func (c *Cart) Add() {} @def
== types.go
package shop
type Gift struct{ *Cart }
type Carts []Cart
type Copy Cart
type Shop struct{ byID map[string]*Cart }
func (c Copy) Add() {}
func Open() (*Cart, error) { return nil, nil }
== use.go
package shop
func run(g Gift, all Carts, s Shop, copy Copy, x any) {
  g.Add() @call
  g.Cart.Add() @call
  c, _ := Open()
  c.Add() @call
  for _, one := range all[1:] { one.Add() } @call
  s.byID["a"].Add() @call
  if v, ok := x.(*Cart); ok { v.Add() } @call
  new(Cart).Add() @call
  copy.Add()
}
`,
  "what a library returns is the library's": `
== a.go
package a
import "net/http"
type Context struct{ Request *http.Request }
func (c *Context) Deadline() { c.Request.Context().Deadline() } @def
func run(c *Context) { c.Deadline() } @call
`,
  "interfaces are met by having their methods": `
== a.go
package a
type Store interface{ Save() }
type Closer interface { Save(); Close() }
type Disk struct{}
func (Disk) Save() {} @def
func run(s Store, c Closer) {
  s.Save() @likely
  c.Save()
}
`,
});
