import { resolves } from "../resolution-cases.ts";

resolves({
  "constants by nesting": `
== lib/shop/money.rb
module Shop
  module Money
    def self.total(n) = n @def
  end
end
== lib/shop/order.rb
module Shop
  class Order
    def sum
      Money.total(1) @call
      ::Money.total(1)
    end
  end
end
== lib/money.rb
module Money
  def self.total(n) = n
end
Money.total(1)
Shop::Money.total(1) @call
`,
  "mixins, reopened classes and receivers": `
== fills.rb
module Fills
  def fill; end @def
end
== cart.rb
class Cart
  include Fills
  def self.fill; end
  fill
end
== more.rb
class Cart
  def twice
    fill @call
    [1].each { fill, other = 1, 2 }
  end
  def local(fill) = fill
end
== shop.rb
class Shop
  attr_reader :cart
  def initialize
    @cart = Cart.new
  end
  def run
    @cart.fill @call
    cart.fill @call
    Cart.fill
  end
end
`,
  "a field that is assigned from itself": `
== a.rb
class Params
  def merge(other); end @def
end
class App
  def first = @params.merge(0) @call
  def reset
    @params = Params.new
  end
  def add(other)
    @params = @params.merge(other) @call
  end
end
`,
  constructors: `
== cart.rb
class Cart
  def initialize(n); end @def
  def self.empty = new(0) @call
end
== shop.rb
Cart.new(1) @call
Array.new(1)
`,
  dispatch: `
== a.rb
class Store
  def save; end
  def flush = save @likely
end
class Disk < Store
  def save; end @def
end
`,
});
