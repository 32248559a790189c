package hpcplay.module.hpc;

import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.accounting.AccountingGateModule;
import hpcplay.module.hpc.accounting.AccountingModule;
import hpcplay.module.hpc.accounting.AccountingSurveyModule;
import hpcplay.module.hpc.accounting.DeclarationModule;
import hpcplay.module.hpc.adoption.AdoptionModule;
import hpcplay.module.hpc.adoption.ExistingModule;
import hpcplay.module.hpc.determined.ProbeModule;
import hpcplay.module.hpc.determined.SettingsModule;
import hpcplay.module.hpc.determined.VerdictModule;
import hpcplay.module.hpc.determined.VersionsModule;
import hpcplay.module.hpc.doctor.DiagnosisModule;
import hpcplay.module.hpc.doctor.ExaminationModule;
import hpcplay.module.hpc.firewall.FirewallRulesModule;
import hpcplay.module.hpc.firewall.FirewallSurveyModule;
import hpcplay.module.hpc.lmod.LmodPlanModule;
import hpcplay.module.hpc.mirrors.MirrorPlanModule;
import hpcplay.module.hpc.storage.ShareConflictsModule;
import hpcplay.module.hpc.storage.ShareHomeModule;
import hpcplay.module.hpc.storage.ShareListingModule;
import hpcplay.module.hpc.storage.SharePlanModule;
import hpcplay.module.hpc.storage.ShareSurveyModule;
import hpcplay.module.hpc.users.HomesModule;
import hpcplay.module.hpc.users.LocalAccountsModule;
import hpcplay.module.hpc.users.SshRestrictionModule;
import hpcplay.module.hpc.users.UsersPlanModule;
import hpcplay.module.hpc.users.UsersSurveyModule;
import java.util.List;

/** The modules that serve the bundled roles. */
public final class HpcModules {
    private HpcModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AccountingGateModule(),
                new AccountingModule(),
                new AccountingSurveyModule(),
                new AdoptionModule(),
                new DaemonNeedModule(),
                new DeclarationModule(),
                new DiagnosisModule(),
                new DrainModule(),
                new ExaminationModule(),
                new ExistingModule(),
                new FirewallRulesModule(),
                new FirewallSurveyModule(),
                new HomesModule(),
                new HostsEntriesModule(),
                new JobGuardModule(),
                new JobsModule(),
                new LmodPlanModule(),
                new LocalAccountsModule(),
                new MaintenanceModule(),
                new MirrorPlanModule(),
                new NodeChangeModule(),
                new NodeSettingsModule(),
                new PlanModule(),
                new ProbeModule(),
                new RebootGateModule(),
                new SettingsModule(),
                new ShareConflictsModule(),
                new ShareHomeModule(),
                new ShareListingModule(),
                new SharePlanModule(),
                new ShareSurveyModule(),
                new SshRestrictionModule(),
                new StatusModule(),
                new SurveyModule(),
                new UpgradePathModule(),
                new UsersPlanModule(),
                new UsersSurveyModule(),
                new VerdictModule(),
                new VersionsModule());
    }
}
