# Refused with: undefined method `run'
class Job
  def initialize(&run)
    @run = run
  end
end

puts Job.new { 'work' }.run
