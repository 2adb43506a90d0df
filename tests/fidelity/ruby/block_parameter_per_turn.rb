later = []
2.times { |i| later << -> { i } }
later.each { |callback| puts callback.call }
