# frozen_string_literal: true

# Call an entry that is a function: function.rb SOURCE returns|prints [GRID]...
#
# The source runs at the top level, and may take any short name there. So all of
# this is in one module.
module UnscrambleJudge
  Function = Struct.new(:name, :code)

  # A source, and the functions that it defines as it runs.
  class Source
    # @param path [String]
    def initialize(path)
      @path = path
      @scope = TOPLEVEL_BINDING
      @known_names = shared_names
      @method_names = watch_top_level_methods
    end

    # @return [Function, nil] the last expression, or else the last defined
    def run
      value = @scope.eval(text, @path)
      functions = (top_level_methods + variables).select { |function| own?(function.code) }
      chosen = functions.find { |function| function.name.equal?(value) && function.code.is_a?(Method) }
      chosen || last_expression(value, functions) || latest(functions)
    end

    private

    # The block also hears of every other class's methods.
    # @return [Array<Symbol>] a list that grows as methods are defined
    def watch_top_level_methods
      names = []
      Object.define_singleton_method(:method_added) { |name| names << name if equal?(Object) }
      names
    end

    # A last line of just `f` would call a method f with no grid, so it becomes `:f`.
    # @return [String]
    def text
      text = File.read(@path, mode: 'r:bom|utf-8')
      last = text.b.match(/^(\w+)\s*\z/)
      return text unless last && text.b.match?(/\bdef\s+#{last[1]}[ \t(]+[\w*]/)

      "#{text.byteslice(0, last.begin(1))}:#{last[1]}"
    end

    # @return [Array<Symbol>]
    def shared_names
      Kernel.global_variables + Object.constants.reject { |name| Object.autoload?(name) }
    end

    # @return [Array<Function>]
    def top_level_methods
      main = @scope.receiver
      names = @method_names.select { |name| main.respond_to?(name, true) }
      names.map { |name| Function.new(name, main.method(name)) }
    end

    # @return [Array<Function>] whatever their values are
    def variables
      names = shared_names - @known_names + @scope.receiver.instance_variables + @scope.local_variables
      names.map { |name| Function.new(name, @scope.eval(name.to_s)) }
    end

    # @return [Boolean]
    def callable?(value)
      case value
      when Proc, Method then true
      else false
      end
    end

    # @return [Boolean]
    def own?(value)
      callable?(value) && value.source_location&.first == @path
    end

    # @return [Function, nil]
    def last_expression(value, functions)
      return unless callable?(value)

      functions.find { |function| function.code.equal?(value) } || Function.new('the last expression', value)
    end

    # @return [Function, nil]
    def latest(functions)
      functions.reverse.max_by { |function| function.code.source_location[1] }
    end
  end

  # Join an array or an enumerator of strings. Show all else as it is.
  # @return [String]
  def self.text_of(value)
    return value.to_s unless value.is_a?(Array) || value.is_a?(Enumerator)

    items = value.to_a
    items.all?(String) ? items.join : value.to_s
  end

  # Stdin is left unread, for a source that is a program after all.
  # @return [String]
  def self.read_grid
    grid = $stdin.read
    $stdin.rewind
    grid
  end

  # Calls a function, and prints what it returns if that is wanted.
  class Caller
    # @param mode [String]
    def initialize(mode)
      @stdout = $stdout
      @prints_value = mode == 'returns'
    end

    # @param code [Proc, Method]
    # @param grid [String]
    def call(code, grid)
      moves = code.call(grid)
      @stdout.write(UnscrambleJudge.text_of(moves)) if @prints_value
    end

    # @param code [Proc, Method]
    # @param grid [String]
    # @param later_grids [Array<String>] their paths
    # @return [Boolean] whether every call ended well
    def call_each(code, grid, later_grids)
      endings = [call_and_go_on(code, grid)]
      later_grids.each do |path|
        begin_next_call(path)
        endings << call_and_go_on(code, UnscrambleJudge.read_grid)
      end
      endings.all?
    end

    private

    # Golfers may end a call with an error.
    # @return [Boolean] whether it ended well
    def call_and_go_on(code, grid)
      call(code, grid)
      true
    rescue SystemExit
      true
    rescue StandardError, ScriptError, SystemStackError => e
      Kernel.warn(e.full_message(highlight: false))
      false
    end

    # ARGF goes on from the end of stdin only if it is told of a further file.
    # @param path [String]
    def begin_next_call(path)
      @stdout.write("\0")
      @stdout.flush
      $stdin.reopen(path)
      ARGV.replace(['-'])
    end
  end

  # @param path [String]
  # @param mode [String]
  # @param later_grids [Array<String>]
  def self.main(path, mode, *later_grids)
    caller = Caller.new(mode)
    grid = read_grid
    function = Source.new(path).run
    File.write(File.join(File.dirname(path), 'called'), function ? function.name : 'no function')
    return unless function
    return caller.call(function.code, grid) if later_grids.empty?

    Kernel.exit(caller.call_each(function.code, grid, later_grids))
  end
end

UnscrambleJudge.main(*ARGV.slice!(0..-1))
