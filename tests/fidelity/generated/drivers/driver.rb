# frozen_string_literal: true

# Runs each file that is named, and says how it ended. See batches.py.
$stdout.sync = true
ARGV.each do |path|
  child = fork do
    load path
    puts '@@ FINISHED'
  rescue SyntaxError => e
    puts "@@ REFUSED #{e.message.lines.first}"
  rescue StandardError, SystemStackError => e
    puts "@@ FAILED #{e.message.lines.first}"
  end
  Process.wait(child)
end
