# A check box that does its work in a Command.
. "$PSScriptRoot\common.ps1"
Use-Wpf
$command = [Windows.Input.RoutedCommand]::new()
$box = [Windows.Controls.CheckBox]@{ Name = 'Sync'; Content = 'Keep in sync'; Command = $command; HorizontalAlignment = 'Left'; VerticalAlignment = 'Top' }
$box.add_Checked({ Log 'state on' }); $box.add_Unchecked({ Log 'state off' })
$w = [Windows.Window]@{ Title = 'Options'; Width = 300; Height = 200; Content = $box }
[void]$w.CommandBindings.Add([Windows.Input.CommandBinding]::new($command, { Log 'command' }))
Show-WpfWindow $w
