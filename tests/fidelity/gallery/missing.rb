class Recorder
  attr_reader :calls

  def initialize
    @calls = []
  end

  def count = @calls.length

  def method_missing(name, *arguments)
    @calls.push("#{name}(#{arguments.join(', ')})")
    self
  end

  def respond_to_missing?(*) = true
end

turtle = Recorder.new
puts turtle.count

turtle.forward(10).turn(90).penUp
puts turtle.calls.join(' ')
puts turtle.count
