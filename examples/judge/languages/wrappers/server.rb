# frozen_string_literal: true

# Start once, and run a script for each grid: ruby -r ./server.rb SCRIPT [ARGUMENT]...
#
# Ruby loads this before the script. Each grid has a child, which is forked here and
# then returns, so that Ruby runs the script and ends just as it always does.
# run/serving.c describes orders and replies.
module UnscrambleServer
  ORDERS = 3
  REPLIES = 4

  # Ruby may have begun to read the script, and the children share its place in that.
  # @return [Hash{IO => Integer}]
  def self.places_in_script
    files = ObjectSpace.each_object(File).reject(&:closed?)
    bare_files = files.map { |file| IO.for_fd(file.fileno, autoclose: false) }
    bare_files.to_h { |file| [file, file.sysseek(0, IO::SEEK_CUR)] }
  end

  # Forks share a hash seed and addresses.
  # @return [Boolean]
  def self.could_see_seed?
    source = File.binread(ARGV.first || $PROGRAM_NAME)
    source.include?('hash') || source.include?('eval')
  end

  # @param status [Process::Status]
  # @return [String]
  def self.reply_for(status)
    [status.exitstatus || 0, status.termsig || 0].pack('CC')
  end

  # It returns only in a child.
  # @param orders [IO]
  # @param replies [IO]
  def self.serve(orders, replies)
    places = places_in_script
    replies.syswrite("\0\0")
    while orders.read(1)
      places.each { |file, place| file.sysseek(place) }
      child = Process.fork
      return [orders, replies].each(&:close) unless child

      replies.syswrite(reply_for(Process.detach(child).value))
    end
    Process.exit!(0)
  end

  Process.exit!(1) if could_see_seed?
  serve(IO.for_fd(ORDERS), IO.for_fd(REPLIES))
end

Object.send(:remove_const, :UnscrambleServer)
