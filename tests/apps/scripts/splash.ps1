# A splash screen that goes once NAME.go exists, and then the lasting window, under the same title.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$splash = New-WpfWindow '<Window Title="Studio" Width="240" Height="120"><TextBlock Text="Loading"/></Window>'
$timer = [Windows.Threading.DispatcherTimer]@{ Interval = [TimeSpan]::FromMilliseconds(20) }
$timer.add_Tick({ if ([IO.File]::Exists("$stem.go")) { $timer.Stop(); $splash.Close() } })
$splash.add_ContentRendered({ Log "ready $PID $([Windows.Interop.WindowInteropHelper]::new($this).Handle)" })
$timer.Start()
[void]$splash.ShowDialog()
Start-Sleep -Milliseconds 500
$w = New-WpfWindow '<Window Title="Studio" Width="320" Height="200"><Button Name="Begin" Content="Begin"/></Window>'
$Begin.add_Click({ Log 'begun' })
Show-WpfWindow $w
