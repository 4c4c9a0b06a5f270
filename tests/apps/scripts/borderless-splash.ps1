# A borderless form for 3 s, a pause with no window, and then the lasting form.
. "$PSScriptRoot\common.ps1"
Use-Forms
$splash = [Windows.Forms.Form]@{ Text = 'Loading'; FormBorderStyle = 'None'; StartPosition = 'CenterScreen' }
$timer = [Windows.Forms.Timer]@{ Interval = 3000 }
$timer.add_Tick({ $timer.Stop(); $splash.Close() })
$splash.add_Shown({ $timer.Start() })
[void]$splash.ShowDialog()
$splash.Dispose()
Start-Sleep -Milliseconds 1500
$form = [Windows.Forms.Form]@{ Text = 'Studio' }
Add-Control $form Button @{ Name = 'Begin'; Text = 'Begin' }
$Begin.add_Click({ Log 'begun' })
Show-Form $form
