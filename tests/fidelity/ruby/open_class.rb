class Bell
  def ring = 'ding'
end

bell = Bell.new

class Bell
  def ring = 'dong' # rubocop:disable Lint/DuplicateMethods
end

puts bell.ring
