module Logged
  def initialize(name)
    super("logged #{name}")
  end

  def save = "log(#{super})"
end

module Timed
  def save = "time(#{super})"
end

module Checked
  def save = "check(#{super})"
end

class Record
  def save = 'record'
end

class Invoice < Record
  prepend Logged
  include Checked
  attr_reader :name

  def initialize(name)
    super()
    @name = name
  end

  def save = "invoice(#{super})"
end

class Reminder < Invoice
  def save = "reminder(#{super})"
end

invoice = Invoice.new('rent')
puts invoice.name
puts invoice.save

puts Reminder.new('rent').save

class Invoice
  prepend Timed
end
puts invoice.save
