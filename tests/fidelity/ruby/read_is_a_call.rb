class Person
  def initialize(name)
    @name = name
  end

  def name = "Dr #{@name}"
end

puts Person.new('Ann').name
