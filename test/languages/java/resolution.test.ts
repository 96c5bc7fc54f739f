import { resolves } from "../resolution-cases.ts";

resolves({
  "packages and imports": `
== src/shop/money/Money.java
package shop.money;
public class Money {
  public static int total(int n) { return n; } @def
  int total;
  int twice() { return total(1); } @call
}
== src/shop/money/Tax.java
package shop.money;
class Tax { int a = Money.total(1); } @call
== src/shop/A.java
package shop;
import static shop.money.Money.total;
import shop.money.*;
class A {
  int a = total(1); @call
  int b = Money.total(1); @call
  int c = shop.money.Money.total(1); @call
}
== src/shop/B.java
package shop;
import org.library.Money;
class B { int a = Money.total(1); }
`,
  "receivers, generics and lambdas": `
== shop/Cart.java
package shop;
public class Cart {
  public Cart fill() { return this; } @def
  public Cart fill(int n) { return this; }
}
== shop/Gift.java
package shop;
public class Gift extends Cart { Cart wrapped; }
== shop/Carts.java
package shop;
class Carts extends java.util.ArrayList<Gift> {}
== shop/Use.java
package shop;
import java.util.*;
import java.util.function.Consumer;
class Use {
  interface Visitor { void visit(int n, Cart cart); }
  record Order(Cart cart) {}
  void each(Consumer<Cart> action) {}
  void walk(Visitor visitor) {}
  void run(Gift gift, Carts carts, Order order) {
    gift.wrapped.fill(); @call
    gift.fill(); @call
    gift.fill(1);
    carts.get(0).fill(); @call
    order.cart().fill(); @call
    var list = new ArrayList<Cart>();
    list.stream().map(one -> one.fill()); @call
    each(one -> one.fill()); @call
    walk((n, one) -> one.fill()); @call
  }
}
`,
  constructors: `
== A.java
class A {
  A(int n) {} @def
  A() { this(1); } @call
  static class B extends A {
    B() { super(1); } @call
  }
  A a = new A(1); @call
  A b = new A();
}
`,
  "dispatch and inner classes": `
== A.java
interface Store { void save(); }
class Disk implements Store {
  public void save() {} @def
  Runnable later = new Runnable() { public void run() { save(); } }; @call
}
class Use { void run(Store store) { store.save(); } } @likely
`,
});
