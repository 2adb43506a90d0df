# Ends with: undefined method
class Person
  def greet = 'hello'
  def introduce = "#{greet}, I am Ada"
end

class Pirate < Person
  def greet = 'ahoy'
end

module Shouting
  refine Person do
    def greet = "#{super}!"
    def cheer = "#{greet} hooray"
  end
end

module Whispering
  refine Person do
    def greet = "(#{super})"
  end
end

class Stadium
  def arrive(person) = person.greet

  using Shouting
  def meet(person) = person.greet
  def hear(person) = person.introduce
  def score(person) = person.cheer

  using Whispering
  def leave(person) = person.greet
end

class Arena < Stadium
  def visit(person) = person.greet
end

ada = Person.new
arena = Arena.new
puts arena.arrive(ada)
puts arena.meet(ada)
puts arena.score(ada)
puts arena.leave(ada)

puts arena.meet(Pirate.new)

puts arena.hear(ada)
puts arena.visit(ada)
puts ada.cheer
