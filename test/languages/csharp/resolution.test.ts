import { resolves } from "../resolution-cases.ts";

resolves({
  "a generic type of a library, beside a plain one of its name": `
== List.cs
namespace Shop;
public class List {
  public List(int page) {} @def
  object Items() => new List<string>();
}
== Use.cs
namespace Shop;
class Use {
  object A() => new List(1); @call
  object B() => new List<int>(1);
}
`,
  "namespaces and usings": `
== Money/Sums.cs
namespace Shop.Money;
public static class Sums {
  public static int Total(int n) => n; @def
}
== Usings.cs
global using static Shop.Money.Sums;
== A.cs
using Shop.Money;
using S = Shop.Money.Sums;
class A {
  int a = Sums.Total(1); @call
  int b = S.Total(1); @call
  int c = Total(1); @call
}
== B.cs
namespace Shop {
  class B { int a = Money.Sums.Total(1); } @call
}
namespace Other {
  class Sums { public static int Total(int n) => n; }
  class C { int a = Sums.Total(1); }
}
`,
  "receivers, parts and lambdas": `
== Cart.cs
public partial class Cart {
  public void Fill() {} @def
}
== Cart.More.cs
public partial class Cart { void Twice() { Fill(); } } @call
public class Cart<T> { public void Fill() {} }
== Use.cs
delegate void Visitor(Cart cart);
class Options { public Options(Action<Cart> configure) {} }
class Use(Cart given) {
  Cart Current { get; }
  Task<Cart> Load() => null;
  void Walk(Visitor visitor) {}
  Options Make() => new(one => one.Fill()); @call
  async void Run(Cart<int> generic, object other) {
    given.Fill(); @call
    Current?.Fill(); @call
    (await Load()).Fill(); @call
    var list = new List<Cart>();
    foreach (var one in list) one.Fill(); @call
    Walk(one => one.Fill()); @call
    if (other is Cart cart) cart.Fill(); @call
    generic.Fill();
  }
}
`,
  "extension methods": `
== Extensions.cs
static class Extensions {
  public static void Fill(this Cart cart, int n) {} @def
}
== Use.cs
class Cart { public void Fill() {} }
class Basket { public void Fill(int n) {} }
class Use {
  void Run(Cart cart, Basket basket) {
    cart.Fill(1); @call
    Extensions.Fill(cart, 1); @call
    cart.Fill();
    basket.Fill(1);
  }
}
`,
  dispatch: `
== A.cs
interface IStore { void Save(); }
class Disk : IStore {
  public void Save() {} @def
}
class Use { void Run(IStore store) => store.Save(); } @likely
`,
});
