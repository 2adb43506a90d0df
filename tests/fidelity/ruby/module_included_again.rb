module Polite
  def greet = 'good day'
end

module Brisk
  def greet = "#{super}!"
end

class Clerk
  include Polite
  def greet = 'next'
end

class Teller < Clerk
  include Polite
  include Brisk
end

puts Teller.new.greet
