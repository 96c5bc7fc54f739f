import { resolves } from "../resolution-cases.ts";

resolves({
  "a top-level function, from Kotlin and from Java": `
== src/money/Totals.kt
package shop.money
fun total(n: Int, tax: Int = 0, done: () -> Unit = {}) = n + tax @def
== src/money/Tax.kt
package shop.money
val a = total(1) @call
val b = total(tax = 1, n = 2) { } @call
fun c(total: Int) = !total(total).isOdd() @call
== src/A.kt
package shop
import shop.money.total as sum
val a = sum(1) @call
== src/B.kt
package shop
import org.library.total
val a = total(1)
== java/shop/C.java
package shop;
import shop.money.TotalsKt;
class C { int a = TotalsKt.total(1, 2, null); } @call
`,
  "a file that names its class for Java": `
== shop/Totals.kt
@file:JvmName("Sums")
package shop
fun total(n: Int) = n @def
== shop/C.java
package shop;
class C { int a = Sums.total(1); } @call
`,
  "an extension, by the type of its receiver": `
== shop/Dto.kt
package shop
class Cart(val gift: Cart)
class Order
fun Cart.toDto() = 1 @def
fun Order.toDto() = 2
== shop/Api.kt
package shop
fun a(cart: Cart) = cart.toDto() @call
fun b(order: Order) = order.toDto()
fun c(carts: List<Cart>) = carts.map { it.toDto() } @call
fun d(cart: Cart?) = cart?.let { it.gift.toDto() } @call
fun Cart.e() = this.gift.toDto() @call
fun f(one: Any) = when (one) {
  is Cart -> one.toDto() @call
  is Order -> one.toDto()
}
`,
  "a companion's function": `
== shop/Cart.kt
package shop
class Cart {
  companion object {
    fun emptyOne(): Cart = Cart() @def
  }
  fun reset() = emptyOne() @call
}
== shop/A.kt
package shop.api
import shop.Cart
import shop.Cart.Companion.emptyOne
val a = Cart.emptyOne() @call
val b = emptyOne() @call
== shop/B.java
package shop;
class B { Cart a = Cart.Companion.emptyOne(); } @call
`,
  "a method behind properties, getters and hidden receivers": `
== shop/Cart.kt
package shop
class Cart {
  fun fillUp() { } @def
}
class User(val cart: Cart)
object Users {
  val first by lazy { User(Cart()) }
}
== shop/Till.java
package shop;
public class Till {
  public Cart getOpenCart() { return null; }
  void a(User user) { user.getCart().fillUp(); } @call
  void b() { Users.INSTANCE.getFirst().getCart().fillUp(); } @call
}
== shop/A.kt
package shop
fun a(till: Till) = till.openCart.fillUp() @call
fun Cart.b() = fillUp() @call
fun c(user: User) = user.copy().cart!!.fillUp() @call
fun d() = Cart().apply { fillUp() } @likely
`,
});
