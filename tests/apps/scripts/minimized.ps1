# A lime window whose button minimizes it.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$b = [Windows.Controls.Button]@{ Name = 'Shrink'; Content = 'Shrink'; Width = 80; Height = 30 }
$w = [Windows.Window]@{ Title = 'Lime'; Width = 300; Height = 200; Background = [Windows.Media.Brushes]::Lime; Content = $b }
$b.add_Click({ $w.WindowState = 'Minimized' })
$w.add_StateChanged({ Log "state $($w.WindowState)" })
Show-WpfWindow $w
