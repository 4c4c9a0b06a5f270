# What every test application shares. It logs what it does to NAME.log in the current folder.
# The scripts also run in Windows PowerShell 5.1, which reads them in the ANSI code page, so they are plain ASCII.
$ErrorActionPreference = 'Stop'
$stem = Join-Path $PWD ([IO.Path]::GetFileNameWithoutExtension($MyInvocation.ScriptName))

function Add-ToFile([string]$path, [string]$text) {
    $file = [IO.FileStream]::new($path, 'Append', 'Write', 'ReadWrite')
    $bytes = [Text.Encoding]::UTF8.GetBytes($text)
    $file.Write($bytes, 0, $bytes.Length)
    $file.Close()
}

function Log([string]$text) { Add-ToFile "$stem.log" "$text`n" }

$sinceTick = [Diagnostics.Stopwatch]::new()
$longestStall = 0

# Since the last call: the longest time in ms for which the timer was kept waiting, and the elements that clients have
# made this process produce. Only the UI Automation stand-in counts those.
function Get-Cost {
    $elements = 0
    try {
        $counters = [IO.MemoryMappedFiles.MemoryMappedFile]::OpenExisting("Local\uia-stand-in-counters-$PID").CreateViewAccessor()
        $elements = $counters.ReadInt32(8)
        $counters.Write(8, [int]0)
    } catch [IO.FileNotFoundException] { }
    $script:longestStall, $elements
    $script:longestStall = 0
}

# A test reads the application's own data by leaving an expression in NAME.ask. Timers run after all waiting input.
# Each answer is added to NAME.answers, and ends in a NUL. None is renamed into place, because Wine fails a rename whose
# new name the test has already removed (set_fd_name in server/fd.c).
function Answer {
    $script:longestStall = [Math]::Max($longestStall, $sinceTick.ElapsedMilliseconds)
    $sinceTick.Restart()
    if (-not [IO.File]::Exists("$stem.ask")) { return }
    $question = [IO.File]::ReadAllText("$stem.ask")
    [IO.File]::Delete("$stem.ask")
    try { $answer = "$(Invoke-Expression $question)" } catch { $answer = "failed: $_" }
    Add-ToFile "$stem.answers" "$answer`0"
    $sinceTick.Restart()
}

function Use-Wpf {
    Add-Type -AssemblyName PresentationCore, PresentationFramework, WindowsBase, System.Data
    [Windows.Media.RenderOptions]::ProcessRenderMode = 'SoftwareOnly'
}

function Use-Forms {
    Add-Type -AssemblyName System.Windows.Forms, System.Drawing, System.Data
    [Windows.Forms.Application]::EnableVisualStyles()
}

# Makes a window from XAML, and a variable for each element that has a Name.
function New-WpfWindow([string]$xaml) {
    $namespaces = 'xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" ' +
        'xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"'
    $window = [Windows.Markup.XamlReader]::Parse(($xaml -replace '^\s*<Window', "<Window $namespaces"))
    foreach ($found in [regex]::Matches($xaml, '\s(?:x:)?Name="(\w+)"')) {
        $name = $found.Groups[1].Value
        Set-Variable -Scope Script -Name $name -Value $window.FindName($name)
    }
    $window
}

# Data for bindings, which raises change notifications without any compiled class.
function New-Table([string[]]$columns) {
    $table = [Data.DataTable]::new()
    foreach ($column in $columns) {
        $name, $type = $column -split ':'
        if (-not $type) { $type = 'string' }
        [void]$table.Columns.Add($name, [type]$type)
    }
    , $table
}

# Adds a Windows Forms control to a parent, and makes a variable of its Name.
function Add-Control($parent, [string]$type, [hashtable]$properties) {
    $control = New-Object "Windows.Forms.$type" -Property $properties
    $parent.Controls.Add($control)
    if ($properties.Name) { Set-Variable -Scope Script -Name $properties.Name -Value $control }
}

function Show-WpfWindow($window) {
    $timer = [Windows.Threading.DispatcherTimer]@{ Interval = [TimeSpan]::FromMilliseconds(20) }
    $timer.add_Tick({ Answer })
    $window.add_ContentRendered({ Log "ready $PID $([Windows.Interop.WindowInteropHelper]::new($this).Handle)" })
    $timer.Start()
    [void][Windows.Application]::new().Run($window)
}

function Show-Form($form) {
    $timer = [Windows.Forms.Timer]@{ Interval = 20 }
    $timer.add_Tick({ Answer })
    $form.add_Shown({ Log "ready $PID $($this.Handle)" })
    $timer.Start()
    [Windows.Forms.Application]::Run($form)
}
